; passes: instcombine

define void @elements(<2 x i32> %v, i32 %x, i32 %i) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %just_x = extractelement <2 x i32> %a, i32 0
  call void @use(i32 %just_x)
  %b = shufflevector <2 x i32> %v, <2 x i32> undef, <2 x i32> <i32 1, i32 0>
  %second = extractelement <2 x i32> %b, i32 0
  call void @use(i32 %second)
  %anywhere = insertelement <2 x i32> %v, i32 %x, i32 %i
  %stays = extractelement <2 x i32> %anywhere, i32 0
  call void @use(i32 %stays)
  %pair = insertvalue { i32, i32 } undef, i32 %x, 1
  %also_x = extractvalue { i32, i32 } %pair, 1
  call void @use(i32 %also_x)
  ret void
}

define <2 x i32> @reassembled(<2 x i32> %v) {
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %half = insertelement <2 x i32> undef, i32 %x, i32 0
  %whole = insertelement <2 x i32> %half, i32 %y, i32 1
  ret <2 x i32> %whole
}

declare void @use(i32)

; expected:
; define void @elements(<2 x i32> %v, i32 %x, i32 %i) {
;   call void @use(i32 %x)
;   %1 = extractelement <2 x i32> %v, i32 1
;   call void @use(i32 %1)
;   %anywhere = insertelement <2 x i32> %v, i32 %x, i32 %i
;   %stays = extractelement <2 x i32> %anywhere, i32 0
;   call void @use(i32 %stays)
;   call void @use(i32 %x)
;   ret void
; }
;
; define <2 x i32> @reassembled(<2 x i32> %v) {
;   ret <2 x i32> %v
; }
;
; declare void @use(i32)
