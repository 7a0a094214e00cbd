; passes: domtree postdomtree domfrontier regions branch-prob block-freq loops

define void @nested(i1 %c) {
entry:
  %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
  br i1 %c, label %outer, label %done, !prof !0
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %inner, label %latch
inner:
  %left = phi i32 [ %lane, %outer ], [ %half, %inner ]
  %half = lshr i32 %left, 1
  %more = icmp ne i32 %half, 0
  br i1 %more, label %inner, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 8
  br i1 %again, label %outer, label %done
done:
  ret void
}

; %second is also entered from outside, so no region starts at %first.
define void @shared_arm(i1 %c, i1 %d) {
entry:
  br i1 %c, label %first, label %second
first:
  br i1 %d, label %second, label %done
second:
  br label %done
done:
  ret void
}

declare i32 @dx.op.waveGetLaneIndex(i32)

!0 = !{!"branch_weights", i32 1, i32 3}

; expected:
; Dominators of nested:
;   %entry
;     %outer
;       %inner
;       %latch
;     %done
; Dominators of shared_arm:
;   %entry
;     %first
;     %second
;     %done
; Post-dominators of nested:
;   %done
;     %entry
;     %latch
;       %outer
;       %inner
; Post-dominators of shared_arm:
;   %done
;     %entry
;     %first
;     %second
; Dominance frontiers of nested:
;   %outer: %outer %done
;   %inner: %inner %latch
;   %latch: %outer %done
; Dominance frontiers of shared_arm:
;   %first: %second %done
;   %second: %done
; Regions of nested:
;   %entry => %done: %entry
;     %outer => %done: %latch
;       %outer => %latch: %outer
;         %inner => %latch: %inner
; Regions of shared_arm:
;   %entry => %done: %entry %first %second
; Branch probabilities of nested:
;    25.0%  %entry -> %outer
;    75.0%  %entry -> %done
;    50.0%  %outer -> %inner
;    50.0%  %outer -> %latch
;    96.9%  %inner -> %inner
;     3.1%  %inner -> %latch
;    87.5%  %latch -> %outer
;    12.5%  %latch -> %done
; Branch probabilities of shared_arm:
;    50.0%  %entry -> %first
;    50.0%  %entry -> %second
;    50.0%  %first -> %second
;    50.0%  %first -> %done
; Block frequencies of nested:
;       1.000  %entry
;       2.000  %outer
;      32.000  %inner
;       2.000  %latch
;       1.000  %done
; Block frequencies of shared_arm:
;       1.000  %entry
;       0.500  %first
;       0.750  %second
;       1.000  %done
; Loops of nested:
;   loop %outer: %outer %latch; left from %latch; header runs 8 times; uniform
;     loop %inner: %inner; left from %inner; rounds unknown; divergent
; Loops of shared_arm:
;   none
; define void @nested(i1 %c) {
; entry:
;   %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)  ; WaveGetLaneIndex()
;   br i1 %c, label %outer, label %done, !prof !0
;
; outer:                                            ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %odd = trunc i32 %i to i1
;   br i1 %odd, label %inner, label %latch
;
; inner:                                            ; preds = %inner, %outer
;   %left = phi i32 [ %lane, %outer ], [ %half, %inner ]
;   %half = lshr i32 %left, 1
;   %more = icmp ne i32 %half, 0
;   br i1 %more, label %inner, label %latch
;
; latch:                                            ; preds = %inner, %outer
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 8
;   br i1 %again, label %outer, label %done
;
; done:                                             ; preds = %latch, %entry
;   ret void
; }
;
; define void @shared_arm(i1 %c, i1 %d) {
; entry:
;   br i1 %c, label %first, label %second
;
; first:                                            ; preds = %entry
;   br i1 %d, label %second, label %done
;
; second:                                           ; preds = %first, %entry
;   br label %done
;
; done:                                             ; preds = %second, %first
;   ret void
; }
;
; declare i32 @dx.op.waveGetLaneIndex(i32)
