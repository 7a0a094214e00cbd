; passes: dxil-rename-resources,from-binding,keep-name=0,prefix=a_ print-module

%struct.Buffer = type { i32 }

@bound = external constant %struct.Buffer
@unbound = external constant %struct.Buffer
@no_resource = internal global i32 0

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!3}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 3}
!1 = !{!"lib", i32 6, i32 3}
!2 = !{null, !"", null, !3, null}
!3 = !{!4, null, null, null}
!4 = !{!5, !6}
!5 = !{i32 0, %struct.Buffer* @bound, !"bound", i32 1, i32 3, i32 1, i32 11, i32 0, null}
!6 = !{i32 1, %struct.Buffer* @unbound, !"unbound", i32 -1, i32 -1, i32 1, i32 11, i32 0, null}

; expected:
;
; %struct.Buffer = type { i32 }
;
; @a_t3.1 = external constant %struct.Buffer
; @a_unbound = external constant %struct.Buffer
; @no_resource = internal global i32 0
;
; !dx.version = !{!0}
; !dx.valver = !{!0}
; !dx.shaderModel = !{!1}
; !dx.resources = !{!2}
; !dx.entryPoints = !{!6}
;
; !0 = !{i32 1, i32 3}
; !1 = !{!"lib", i32 6, i32 3}
; !2 = !{!3, null, null, null}
; !3 = !{!4, !5}
; !4 = !{i32 0, %struct.Buffer* @a_t3.1, !"a_t3.1", i32 1, i32 3, i32 1, i32 11, i32 0, null}
; !5 = !{i32 1, %struct.Buffer* @a_unbound, !"a_unbound", i32 -1, i32 -1, i32 1, i32 11, i32 0, null}
; !6 = !{null, !"", null, !2, null}
; @a_t3.1 = external constant %struct.Buffer
; @a_unbound = external constant %struct.Buffer
; @no_resource = internal global i32 0
