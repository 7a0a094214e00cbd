; passes: divergence lazy-value-info cost-model scalar-evolution da instcount

define void @shift([64 x i32]* %array) {
entry:
  %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
  %even = and i32 %lane, 6
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %from = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %i
  %to = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %next
  %x = load i32, i32* %from
  store i32 %x, i32* %to
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i32 @dx.op.waveGetLaneIndex(i32)

; expected:
; Uniformity of shift:
;   group      %entry:
;   divergent    %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
;   divergent    %even = and i32 %lane, 6
;                br label %loop
;   group      %loop:
;   group        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   group        %next = add i32 %i, 1
;   divergent    %from = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %i
;   divergent    %to = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %next
;   divergent    %x = load i32, i32* %from
;                store i32 %x, i32* %to
;   group        %again = icmp ult i32 %next, 10
;   group        br i1 %again, label %loop, label %done
;   group      %done:
;                ret void
; Ranges of shift:
;   %lane: 0 to 127, bits 0x7f
;   %even: 0 to 6, bits 0x6
;   %i: 0 to 9, bits 0xf
;   %next: 1 to 10, bits 0xf
; Costs of shift:
;        %entry: runs 1.000 times
;     3    %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
;     1    %even = and i32 %lane, 6
;     0    br label %loop
;        %loop: runs 10.000 times
;     0    %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;     1    %next = add i32 %i, 1
;     1    %from = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %i
;     1    %to = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %next
;     4    %x = load i32, i32* %from
;     4    store i32 %x, i32* %to
;     1    %again = icmp ult i32 %next, 10
;     1    br i1 %again, label %loop, label %done
;        %done: runs 1.000 times
;     0    ret void
;   17 in the code, and 134.0 expected in one call
; Evolutions of shift:
;   %i = round(%loop)
;   %next = 1 + round(%loop)
; Dependences of shift:
;   %x = load i32, i32* %from
;     [%loop >] store i32 %x, i32* %to
; Instructions of shift:
;        2  br
;        2  getelementptr
;        1  WaveGetLaneIndex
;        1  add
;        1  and
;        1  icmp
;        1  load
;        1  phi
;        1  ret
;        1  store
;       12  in all, in 3 block(s)
; define void @shift([64 x i32]* %array) {
; entry:
;   %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)  ; WaveGetLaneIndex()
;   %even = and i32 %lane, 6
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %next = add i32 %i, 1
;   %from = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %i
;   %to = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %next
;   %x = load i32, i32* %from
;   store i32 %x, i32* %to
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; declare i32 @dx.op.waveGetLaneIndex(i32)
