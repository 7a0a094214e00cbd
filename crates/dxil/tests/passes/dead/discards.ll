; passes: hlsl-dxil-remove-discards

define void @f(i1 %c) {
  call void @dx.op.discard(i32 82, i1 %c)
  call void @use.bool(i1 %c)
  ret void
}

declare void @dx.op.discard(i32, i1)
declare void @use.bool(i1)

; expected:
; define void @f(i1 %c) {
;   call void @use.bool(i1 %c)
;   ret void
; }
;
; declare void @dx.op.discard(i32, i1)
;
; declare void @use.bool(i1)
