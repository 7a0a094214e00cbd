; passes: jump-threading

define i32 @known(i1 %c, i32 %x) {
entry:
  br i1 %c, label %search, label %join
search:
  br label %join
join:
  %at = phi i32 [ -1, %entry ], [ %x, %search ]
  %found = icmp sge i32 %at, 0
  br i1 %found, label %hit, label %miss
hit:
  ret i32 %at
miss:
  ret i32 1
}

define i32 @same_condition(i1 %c, i32* %p) {
entry:
  br i1 %c, label %then, label %join
then:
  store i32 1, i32* %p
  br label %join
join:
  %x = load i32, i32* %p
  br i1 %c, label %again, label %done
again:
  store i32 2, i32* %p
  br label %done
done:
  ret i32 %x
}

define i32 @wave_in_block(i1 %c, i32 %x) {
entry:
  br i1 %c, label %search, label %join
search:
  br label %join
join:
  %at = phi i32 [ -1, %entry ], [ %x, %search ]
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %found = icmp sge i32 %at, 0
  br i1 %found, label %hit, label %miss
hit:
  ret i32 %at
miss:
  ret i32 1
}

; The lanes of both ways have to meet before it.
define i32 @wave_after(i1 %c, i32 %x) {
entry:
  br i1 %c, label %search, label %join
search:
  br label %join
join:
  %at = phi i32 [ -1, %entry ], [ %x, %search ]
  %found = icmp sge i32 %at, 0
  br i1 %found, label %hit, label %miss
hit:
  ret i32 %at
miss:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  ret i32 %first
}

define i32 @hinted(i1 %c, i32 %x) {
entry:
  br i1 %c, label %search, label %join
search:
  br label %join
join:
  %at = phi i32 [ -1, %entry ], [ %x, %search ]
  %found = icmp sge i32 %at, 0
  br i1 %found, label %hit, label %miss, !dx.controlflow.hints !0
hit:
  ret i32 %at
miss:
  ret i32 1
}

; The second block copies a use of the first one's value, and tests a phi that threading the first has made.
define i32 @in_a_row(i1 %c, i1 %d, i32 %x, i32* %p) {
entry:
  br i1 %c, label %set, label %first
set:
  store i32 0, i32* %p
  br label %first
first:
  %found = phi i1 [ true, %set ], [ %d, %entry ]
  %y = add i32 %x, 1
  br i1 %found, label %hit, label %second
hit:
  store i32 %y, i32* %p
  br label %second
second:
  %z = mul i32 %y, %y
  br i1 %found, label %again, label %done
again:
  store i32 %z, i32* %p
  br label %done
done:
  ret i32 %z
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}

; expected:
; define i32 @known(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %search, label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %miss
;
; search:                                           ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %search
;   %at = phi i32 [ %x, %search ]
;   %found = icmp sge i32 %at, 0
;   br i1 %found, label %hit, label %miss
;
; hit:                                              ; preds = %join
;   ret i32 %at
;
; miss:                                             ; preds = %join, %0
;   ret i32 1
; }
;
; define i32 @same_condition(i1 %c, i32* %p) {
; entry:
;   br i1 %c, label %then, label %0
;
; ; <label>:0                                       ; preds = %entry
;   %1 = load i32, i32* %p
;   br label %done
;
; then:                                             ; preds = %entry
;   store i32 1, i32* %p
;   br label %join
;
; join:                                             ; preds = %then
;   %x = load i32, i32* %p
;   br i1 %c, label %again, label %done
;
; again:                                            ; preds = %join
;   store i32 2, i32* %p
;   br label %done
;
; done:                                             ; preds = %again, %join, %0
;   %2 = phi i32 [ %1, %0 ], [ %x, %again ], [ %x, %join ]
;   ret i32 %2
; }
;
; define i32 @wave_in_block(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %search, label %join
;
; search:                                           ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %search, %entry
;   %at = phi i32 [ -1, %entry ], [ %x, %search ]
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %found = icmp sge i32 %at, 0
;   br i1 %found, label %hit, label %miss
;
; hit:                                              ; preds = %join
;   ret i32 %at
;
; miss:                                             ; preds = %join
;   ret i32 1
; }
;
; define i32 @wave_after(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %search, label %join
;
; search:                                           ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %search, %entry
;   %at = phi i32 [ -1, %entry ], [ %x, %search ]
;   %found = icmp sge i32 %at, 0
;   br i1 %found, label %hit, label %miss
;
; hit:                                              ; preds = %join
;   ret i32 %at
;
; miss:                                             ; preds = %join
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   ret i32 %first
; }
;
; define i32 @hinted(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %search, label %join
;
; search:                                           ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %search, %entry
;   %at = phi i32 [ -1, %entry ], [ %x, %search ]
;   %found = icmp sge i32 %at, 0
;   br i1 %found, label %hit, label %miss, !dx.controlflow.hints !0
;
; hit:                                              ; preds = %join
;   ret i32 %at
;
; miss:                                             ; preds = %join
;   ret i32 1
; }
;
; define i32 @in_a_row(i1 %c, i1 %d, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %set, label %first
;
; set:                                              ; preds = %entry
;   store i32 0, i32* %p
;   br label %0
;
; ; <label>:0                                       ; preds = %set
;   %1 = add i32 %x, 1
;   br label %hit
;
; first:                                            ; preds = %entry
;   %found = phi i1 [ %d, %entry ]
;   %y = add i32 %x, 1
;   br i1 %found, label %hit, label %2
;
; ; <label>:2                                       ; preds = %first
;   %3 = mul i32 %y, %y
;   br label %done
;
; hit:                                              ; preds = %first, %0
;   %4 = phi i32 [ %1, %0 ], [ %y, %first ]
;   %5 = phi i1 [ true, %0 ], [ %found, %first ]
;   store i32 %4, i32* %p
;   br label %second
;
; second:                                           ; preds = %hit
;   %6 = phi i32 [ %4, %hit ]
;   %7 = phi i1 [ %5, %hit ]
;   %z = mul i32 %6, %6
;   br i1 %7, label %again, label %done
;
; again:                                            ; preds = %second
;   store i32 %z, i32* %p
;   br label %done
;
; done:                                             ; preds = %again, %second, %2
;   %8 = phi i32 [ %3, %2 ], [ %z, %again ], [ %z, %second ]
;   ret i32 %8
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
