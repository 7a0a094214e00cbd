; passes: basiccg dot-callgraph inline-cost print-function,function=small

define void @caller() {
  call void @"\01?small@@YAXXZ"()
  call void @"\01?small@@YAXXZ"()
  call void @apart()
  ret void
}

define internal void @"\01?small@@YAXXZ"() {
  call void @elsewhere()
  ret void
}

define internal void @apart() noinline {
  ret void
}

declare void @elsewhere()

; expected:
; Calls of caller:
;     2  small
;     1  apart
; Calls of small:
;     1  elsewhere
; Calls of apart:
;   none
; digraph "calls" {
;   graph [fontname="sans-serif", labeljust=l];
;   node [shape=box, fontname="monospace", fontsize=10];
;   edge [fontname="monospace", fontsize=10];
;     n0_0 [label="caller\l"
;       + "4 instructions\l"];
;     n1_0 [label="small\l"
;       + "2 instructions\l"];
;     n2_0 [label="apart\l"
;       + "1 instructions\l"];
;     n3_0 [label="elsewhere\l"
;       + "declared\l"];
;   n0_0 -> n1_0 [label="2"];
;   n0_0 -> n2_0 [label=""];
;   n1_0 -> n3_0 [label=""];
; }
; Called functions:
;   apart: 1 instruction(s), 1 call(s); kept, as it is marked noinline
;   small: 2 instruction(s), 2 call(s); inlined, as it is small
; define internal void @"\01?small@@YAXXZ"() {
;   call void @elsewhere()
;   ret void
; }
; define void @caller() {
;   call void @"\01?small@@YAXXZ"()
;   call void @"\01?small@@YAXXZ"()
;   call void @apart()
;   ret void
; }
;
; define internal void @"\01?small@@YAXXZ"() {
;   call void @elsewhere()
;   ret void
; }
;
; define internal void @apart() #0 {
;   ret void
; }
;
; declare void @elsewhere()
