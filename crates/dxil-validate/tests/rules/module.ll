; The module as a whole, its metadata, and its container.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 8, i32 8, i32 1}}}

; META.TARGET: dxil-ms-dx => spirv
; META.KNOWN: => !my.marker = !{!0}
; META.WELLFORMED: !{i32 4, ! => !{i32 99, i32 0, i32 4, !
; META.WELLFORMED: !1 = !{i32 1, i32 9} => !1 = !{i32 1}
; META.VERSIONSUPPORTED: !1 = !{i32 1, i32 9} => !1 = !{i32 1, i32 10}
; META.NOENTRYPROPSFORENTRY: !{!3} => !{!3, !3}
; META.ENTRYFUNCTION: !{void ()* @main, => !{null,
; META.FLAGSUSAGE: !{i32 4, ! => !{i32 0, i64 4, i32 4, !
; META.COMPUTEWITHNODE: !{i32 4, ! => !{i32 13, i32 1, i32 4, !
; SM.NAME: i32 6, i32 0} => i32 5, i32 1}
; SM.DXILVERSION: i32 6, i32 0} => i32 6, i32 1}
; SM.THREADGROUPCHANNELRANGE: i32 8, i32 8, i32 1 => i32 1, i32 1, i32 65
; SM.MAXTHEADGROUP: i32 8, i32 8, i32 1 => i32 8, i32 8, i32 17
; valid: i32 8, i32 8, i32 1 => i32 4, i32 4, i32 64
; SM.CSNOSIGNATURES SM.SEMANTIC: !"main", null => !"main", !{!{!{i32 0, !"A", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}}, null, null}
; DECL.FNATTRIBUTE: @main() { => @main() #0 { | => attributes #0 = { "fp32-denorm-mode"="never" }
; valid: @main() { => @main() #0 { | => attributes #0 = { "fp32-denorm-mode"="ftz" }
; DECL.DXILFNEXTERN: ret void => call void @elsewhere() ret void | => declare void @elsewhere()
; DECL.USEDEXTERNALFUNCTION: => declare void @dx.op.barrier(i32, i32)
; DECL.FNISCALLED: => declare void @dx.op.barrier(i32, i32) @table = global void (i32, i32)* @dx.op.barrier
; DECL.USEDINTERNAL: => @idle = internal global i32 0
; DECL.NOTUSEDEXTERNAL: ret void => store i32 1, i32* @outside ret void | => @outside = external global i32
; DECL.FNFLATTENPARAM: => define void @helper({ i32, i32 } %pair) { ret void }
; DECL.RESOURCEINFNSIG: => %struct.SamplerState = type { i32 } define %struct.SamplerState* @helper() { ret %struct.SamplerState* null }
; DECL.SHADERRETURNVOID: void @main => i32 @main | void ()* => i32 ()* | ret void => ret i32 0
; FLOW.FUNCTIONCALL: @main() => @main(i32 %x) | void ()* => void (i32)*
; FLOW.NORECURSION: ret void => call void @main() ret void
; FLOW.DEADLOOP: ret void => br label %again again: br label %again
; FLOW.REDUCIBLE: ret void => br i1 true, label %a, label %b a: br label %b b: br i1 true, label %a, label %end end: ret void

; CONTAINER.PARTMISSING: part PSV0 removed
; CONTAINER.PARTMISSING: part DXIL removed
; CONTAINER.PARTREPEATED: part HASH repeated
; CONTAINER.PARTINVALID: part MINE added
; valid: part PRIV added
; CONTAINER.PARTMATCHES: part SFI0 byte 0 = 1
; CONTAINER.CONTENTMATCHES: part PSV0 byte 40 = 9
; CONTAINER.CONTENTINVALID: part PSV0 byte 0 = 1
; CONTAINER.CONTENTINVALID: part DXIL byte 8 = 0
; CONTAINER.UNUSEDITEMINTABLE CONTAINER.CONTENTMATCHES: part PSV0 byte 52 = 0
; CONTAINER.UNUSEDITEMINTABLE: part PSV0 byte 64 = 120
; SM.PROGRAMVERSION: part DXIL byte 0 = 97
; BITCODE.VALID: part DXIL byte 24 = 0
