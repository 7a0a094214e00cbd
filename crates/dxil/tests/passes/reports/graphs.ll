; passes: dot-cfg dot-dom-only dot-postdom-only dot-regions-only

define void @"a\22];&lt;\5CN"() {
entry:
  %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
  switch i32 %lane, label %done [ i32 3, label %"x\22" ]
"x\22":
  br i1 true, label %more, label %done
more:
  br label %done
done:
  ret void
}

declare i32 @dx.op.waveGetLaneIndex(i32)

; expected:
; digraph "the control flow" {
;   graph [fontname="sans-serif", labeljust=l];
;   node [shape=box, fontname="monospace", fontsize=10];
;   edge [fontname="monospace", fontsize=10];
;   subgraph cluster0 { label="a\"];&amp;lt;\\N";
;     n0_0 [label="%entry (divergent)\l"
;       + "  %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)\l"
;       + "  switch i32 %lane, label %done [    i32 3, label %\"x\\22\"  ]\l", color="#c62828", penwidth=2];
;     n0_1 [label="%\"x\\22\"\l"
;       + "  br i1 true, label %more, label %done\l"];
;     n0_2 [label="%more\l"
;       + "  br label %done\l"];
;     n0_3 [label="%done\l"
;       + "  ret void\l"];
;   }
;   n0_0 -> n0_3 [label="default", color="#c62828", fontcolor="#c62828", penwidth=2];
;   n0_0 -> n0_1 [label="3", color="#c62828", fontcolor="#c62828", penwidth=2];
;   n0_1 -> n0_2 [label="true"];
;   n0_1 -> n0_3 [label="false"];
;   n0_2 -> n0_3 [label=""];
; }
; digraph "the dominator tree" {
;   graph [fontname="sans-serif", labeljust=l];
;   node [shape=box, fontname="monospace", fontsize=10];
;   edge [fontname="monospace", fontsize=10];
;   subgraph cluster0 { label="a\"];&amp;lt;\\N";
;     n0_0 [label="%entry (divergent)\l", color="#c62828", penwidth=2];
;     n0_1 [label="%\"x\\22\"\l"];
;     n0_2 [label="%more\l"];
;     n0_3 [label="%done\l"];
;   }
;   n0_0 -> n0_1 [label=""];
;   n0_1 -> n0_2 [label=""];
;   n0_0 -> n0_3 [label=""];
; }
; digraph "the post-dominator tree" {
;   graph [fontname="sans-serif", labeljust=l];
;   node [shape=box, fontname="monospace", fontsize=10];
;   edge [fontname="monospace", fontsize=10];
;   subgraph cluster0 { label="a\"];&amp;lt;\\N";
;     n0_0 [label="%entry (divergent)\l", color="#c62828", penwidth=2];
;     n0_1 [label="%\"x\\22\"\l"];
;     n0_2 [label="%more\l"];
;     n0_3 [label="%done\l"];
;   }
;   n0_3 -> n0_0 [label=""];
;   n0_3 -> n0_1 [label=""];
;   n0_3 -> n0_2 [label=""];
; }
; digraph "the regions" {
;   graph [fontname="sans-serif", labeljust=l];
;   node [shape=box, fontname="monospace", fontsize=10];
;   edge [fontname="monospace", fontsize=10];
;   subgraph cluster0 { label="a\"];&amp;lt;\\N";
;     n0_3 [label="%done\l"];
;   subgraph cluster1 { label="%entry => %done";
;     n0_0 [label="%entry (divergent)\l", color="#c62828", penwidth=2];
;   subgraph cluster2 { label="%\"x\\22\" => %done";
;     n0_1 [label="%\"x\\22\"\l"];
;     n0_2 [label="%more\l"];
;   }
;   }
;   }
;   n0_0 -> n0_3 [label="default", color="#c62828", fontcolor="#c62828", penwidth=2];
;   n0_0 -> n0_1 [label="3", color="#c62828", fontcolor="#c62828", penwidth=2];
;   n0_1 -> n0_2 [label="true"];
;   n0_1 -> n0_3 [label="false"];
;   n0_2 -> n0_3 [label=""];
; }
; define void @"a\22];&lt;\5CN"() {
; entry:
;   %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)  ; WaveGetLaneIndex()
;   switch i32 %lane, label %done [
;     i32 3, label %"x\22"
;   ]
;
; "x\22":                                           ; preds = %entry
;   br i1 true, label %more, label %done
;
; more:                                             ; preds = %"x\22"
;   br label %done
;
; done:                                             ; preds = %more, %"x\22", %entry
;   ret void
; }
;
; declare i32 @dx.op.waveGetLaneIndex(i32)
