//! One row for each rule: its name, what is wrong, and what to do about it. The names are DXC's, misspellings
//! included; `LINT.*` are ours.

super::rules! {
    // The module as LLVM sees it.
    BitcodeValid "BITCODE.VALID" "the module is not well-formed LLVM IR",
        "rebuild the file, or fix the tool that wrote it";

    // The container.
    ContainerPartMatches "CONTAINER.PARTMATCHES" "a part does not say what the module says",
        "encode the parts afresh with `dxil as`";
    ContainerPartRepeated "CONTAINER.PARTREPEATED" "a part occurs twice",
        "keep one of them";
    ContainerPartMissing "CONTAINER.PARTMISSING" "a required part is missing",
        "encode the parts afresh with `dxil as`";
    ContainerPartInvalid "CONTAINER.PARTINVALID" "a part is unknown, damaged or not for this kind of shader",
        "remove it; data of your own belongs in the PRIV part";
    ContainerRootSignatureIncompatible "CONTAINER.ROOTSIGNATUREINCOMPATIBLE"
        "the root signature is invalid or does not fit the shader",
        "give each binding one parameter that this stage can see";
    ContainerContentMatches "CONTAINER.CONTENTMATCHES" "a field of the PSV0 part differs from the module",
        "encode the parts afresh with `dxil as`";
    ContainerContentInvalid "CONTAINER.CONTENTINVALID" "the container or one of its parts is damaged",
        "rebuild the file, or fetch an intact copy";
    ContainerUnusedItemInTable "CONTAINER.UNUSEDITEMINTABLE" "a table of the PSV0 part has an entry that nothing uses",
        "encode the parts afresh with `dxil as`";

    // Metadata.
    MetaComputeWithNode "META.COMPUTEWITHNODE" "a compute shader has a node's properties",
        "make it a node, or drop its node attributes";
    MetaKnown "META.KNOWN" "named metadata is not DXIL's",
        "remove it; debug information belongs in the ILDB part or a PDB";
    MetaUsed "META.USED" "attached metadata is not allowed here",
        "remove the attachment";
    MetaTarget "META.TARGET" "the target triple is not DXIL's",
        "set it to \"dxil-ms-dx\"";
    MetaWellFormed "META.WELLFORMED" "metadata does not have the shape that DXIL prescribes",
        "correct the node, or recompile the shader";
    MetaVersionSupported "META.VERSIONSUPPORTED" "a version is not supported",
        "use a version from 1.0 to 1.9";
    MetaNoEntryPropsForEntry "META.NOENTRYPROPSFORENTRY" "the shader does not have exactly one entry point",
        "list one in !dx.entryPoints, or make the module a library";
    MetaEntryFunction "META.ENTRYFUNCTION" "the entry point has no code",
        "define its function";
    MetaValueRange "META.VALUERANGE" "a number in metadata is out of range",
        "use 1, or remove the attachment";
    MetaFlagsUsage "META.FLAGSUSAGE" "the declared shader flags are not those that the code needs",
        "derive them afresh with `dxil as`";
    MetaInvalidControlFlowHint "META.INVALIDCONTROLFLOWHINT" "a control-flow hint is unknown",
        "use branch (1), flatten (2) or forcecase (5)";
    MetaBranchFlatten "META.BRANCHFLATTEN" "a branch is marked both [branch] and [flatten]",
        "keep one of them";
    MetaForceCaseOnSwitch "META.FORCECASEONSWITCH" "[forcecase] is on something other than a switch",
        "remove the hint";
    MetaControlFlowHintNotOnControlFlow "META.CONTROLFLOWHINTNOTONCONTROLFLOW"
        "a control-flow hint is not on a terminator",
        "move it to the branch or switch";

    // Signatures.
    MetaSemanticLen "META.SEMANTICLEN" "a semantic's name is empty or longer than 64 characters",
        "rename it";
    MetaInterpModeValid "META.INTERPMODEVALID" "an interpolation mode is unknown",
        "use one of HLSL's interpolation modifiers";
    MetaSemaKindValid "META.SEMAKINDVALID" "this system value cannot be an element of a signature",
        "read it with its own operation";
    MetaNoSemanticOverlap "META.NOSEMANTICOVERLAP" "a semantic and index occur twice",
        "give each element indices of its own";
    MetaDuplicateSysValue "META.DUPLICATESYSVALUE" "a system value occurs twice",
        "keep one of them";
    MetaSemanticIndexMax "META.SEMANTICINDEXMAX" "a system value's index is too high",
        "lower the index";
    MetaSystemValueRows "META.SYSTEMVALUEROWS" "this system value cannot be an array",
        "declare it as one row";
    MetaSemanticShouldBeAllocated "META.SEMANTICSHOULDBEALLOCATED" "an element has no register",
        "give it a start row and column";
    MetaSemanticShouldNotBeAllocated "META.SEMANTICSHOULDNOTBEALLOCATED" "this system value takes no register",
        "set its start row and column to -1";
    MetaSignatureOverlap "META.SIGNATUREOVERLAP" "two elements share a component of a register",
        "move one of them";
    MetaSignatureOutOfRange "META.SIGNATUREOUTOFRANGE" "an element does not fit in 32 registers of 4 components",
        "pass fewer values, or pack them more tightly";
    MetaSignatureIndexConflict "META.SIGNATUREINDEXCONFLICT"
        "an indexed element shares a register with one that forbids it",
        "move it to registers of its own";
    MetaSignatureIllegalComponentOrder "META.SIGNATUREILLEGALCOMPONENTORDER" "a register's elements are out of order",
        "put user values first, then system values, then generated ones";
    MetaSignatureDataWidth "META.SIGNATUREDATAWIDTH" "a register mixes 16-bit and 32-bit elements",
        "move one of them to another register";
    MetaIntegerInterpMode "META.INTEGERINTERPMODE" "an integer is interpolated",
        "declare it nointerpolation";
    MetaInterpModeInOneRow "META.INTERPMODEINONEROW" "a register mixes interpolation modes",
        "move one element to another register";
    MetaSemanticCompType "META.SEMANTICCOMPTYPE" "a system value has the wrong type",
        "declare it with the type that HLSL gives it";
    MetaClipCullMaxRows "META.CLIPCULLMAXROWS" "clip and cull distances take more than 2 registers",
        "use fewer, or pack them together";
    MetaClipCullMaxComponents "META.CLIPCULLMAXCOMPONENTS" "there are more than 8 clip and cull distances",
        "use fewer";
    MetaSignatureCompType "META.SIGNATURECOMPTYPE" "an element's component type is not allowed in signatures",
        "use a float, integer or bool type";
    MetaBarycentricsInterpolation "META.BARYCENTRICSINTERPOLATION" "SV_Barycentrics is not interpolated",
        "remove nointerpolation";
    MetaBarycentricsFloat3 "META.BARYCENTRICSFLOAT3" "SV_Barycentrics does not have 3 components",
        "declare it as float3";
    MetaBarycentricsTwoPerspectives "META.BARYCENTRICSTWOPERSPECTIVES" "SV_Barycentrics is declared too often",
        "declare it at most once with and once without noperspective";
    SmSemantic "SM.SEMANTIC" "this signature cannot have this semantic",
        "remove it, or use it in a stage that has it";
    SmNoInterpMode "SM.NOINTERPMODE" "an element that is never interpolated has an interpolation mode",
        "remove the modifier";
    SmConstantInterpMode "SM.CONSTANTINTERPMODE" "a primitive's attribute is interpolated",
        "declare it nointerpolation";
    SmNoPsOutputIdx "SM.NOPSOUTPUTIDX" "a render target is an array",
        "declare each SV_Target by itself";
    SmPsConsistentInterp "SM.PSCONSISTENTINTERP" "conservative depth needs a position that is centroid or sample",
        "declare SV_Position as noperspective centroid";
    SmPsOutputSemantic "SM.PSOUTPUTSEMANTIC" "a pixel shader cannot write this semantic",
        "write SV_Target, a depth, SV_Coverage or SV_StencilRef";
    SmPsMultipleDepthSemantic "SM.PSMULTIPLEDEPTHSEMANTIC" "a pixel shader writes more than one depth",
        "keep one of them";
    SmPsTargetIndexMatchesRow "SM.PSTARGETINDEXMATCHESROW" "a render target's register is not its index",
        "put SV_TargetN in row N";
    SmPsTargetCol0 "SM.PSTARGETCOL0" "a render target does not start at the first component",
        "set its start column to 0";
    SmStreamIndexRange "SM.STREAMINDEXRANGE" "an element's stream does not exist",
        "use streams 0 to 3, and only for a geometry shader's outputs";
    SmMultiStreamMustBePoint "SM.MULTISTREAMMUSTBEPOINT" "a geometry shader with several streams does not emit points",
        "use PointStream, or one stream";
    SmCompletePosition "SM.COMPLETEPOSITION" "SV_Position is not written in full",
        "write all four components";
    SmUndefinedOutput "SM.UNDEFINEDOUTPUT" "a system value is not written in full",
        "write each of its components";
    SmCsNoSignatures "SM.CSNOSIGNATURES" "a compute shader has a signature",
        "remove its elements";
    SmRayShaderSignatures "SM.RAYSHADERSIGNATURES" "a ray-tracing shader has a signature",
        "remove its elements";
    SmViewIdNeedsSlot "SM.VIEWIDNEEDSSLOT" "the pixel shader's inputs leave no register for SV_ViewID",
        "free one of the 32 registers";
    SmMeshVSigRowCount "SM.MESHVSIGROWCOUNT" "a mesh shader's vertex attributes take more than 32 registers",
        "write fewer";
    SmMeshPSigRowCount "SM.MESHPSIGROWCOUNT" "a mesh shader's primitive attributes take more than 32 registers",
        "write fewer";
    SmMeshTotalSigRowCount "SM.MESHTOTALSIGROWCOUNT" "a mesh shader's attributes take more than 32 registers in all",
        "write fewer";
    SmMeshShaderOutputSize "SM.MESHSHADEROUTPUTSIZE" "a mesh shader's outputs take more than 32 KiB",
        "emit fewer vertices, primitives or attributes";
    SmMeshShaderInOutSize "SM.MESHSHADERINOUTSIZE" "a mesh shader's payload and outputs take more than 47 KiB",
        "shrink the payload or the outputs";
    SmGsTotalOutputVertexDataRange "SM.GSTOTALOUTPUTVERTEXDATARANGE"
        "a geometry shader may emit more than 1024 scalars",
        "lower [maxvertexcount], or write fewer attributes";

    // Entry points.
    SmName "SM.NAME" "the shader model is unknown",
        "compile for a shader model from 6.0 to 6.9";
    SmDxilVersion "SM.DXILVERSION" "the DXIL version is not the shader model's",
        "use DXIL 1.N with shader model 6.N";
    SmProgramVersion "SM.PROGRAMVERSION" "a part's header names another shader model than the module",
        "encode the parts afresh with `dxil as`";
    SmThreadGroupChannelRange "SM.THREADGROUPCHANNELRANGE" "a dimension of the thread group is out of range",
        "change [numthreads]";
    SmMaxTheadGroup "SM.MAXTHEADGROUP" "the thread group is too large",
        "change [numthreads]";
    SmWaveSizeValue "SM.WAVESIZEVALUE" "a wave size is not a power of two from 4 to 128",
        "change [WaveSize]";
    SmWaveSizeAllZeroWhenUndefined "SM.WAVESIZEALLZEROWHENUNDEFINED"
        "a wave size has a maximum or preference but no minimum",
        "give the minimum";
    SmWaveSizeMaxAndPreferredZeroWhenNoRange "SM.WAVESIZEMAXANDPREFERREDZEROWHENNORANGE"
        "a wave size has a preference but no range",
        "give the maximum, or drop the preference";
    SmWaveSizeMaxGreaterThanMin "SM.WAVESIZEMAXGREATERTHANMIN" "the greatest wave size is below the least",
        "swap them";
    SmWaveSizePreferredInRange "SM.WAVESIZEPREFERREDINRANGE" "the preferred wave size is outside the range",
        "prefer a size in the range";
    SmWaveSizeOnComputeOrNode "SM.WAVESIZEONCOMPUTEORNODE" "only compute shaders and nodes can have a wave size",
        "remove [WaveSize]";
    SmWaveSizeNeedsSm66or67 "SM.WAVESIZENEEDSSM66OR67" "the single wave size is only for shader models 6.6 and 6.7",
        "target 6.6 or later; from 6.8, use the range's tag (23)";
    SmWaveSizeRangeNeedsSm68Plus "SM.WAVESIZERANGENEEDSSM68PLUS" "a range of wave sizes needs shader model 6.8",
        "target 6.8 or later, or give one size";
    SmWaveSizeRangeExpectsThreeParams "SM.WAVESIZERANGEEXPECTSTHREEPARAMS"
        "a range of wave sizes does not have three numbers",
        "list the least, the greatest and the preferred size";
    SmWaveSizeExpectsOneParam "SM.WAVESIZEEXPECTSONEPARAM" "a single wave size does not have one number",
        "list one size";
    SmWaveSizeTagDuplicate "SM.WAVESIZETAGDUPLICATE" "the wave size is given twice",
        "keep one of them";
    SmWaveSizeNeedsConstantOperands "SM.WAVESIZENEEDSCONSTANTOPERANDS" "a wave size is not a number",
        "list integer constants";
    MetaTessellatorPartition "META.TESSELLATORPARTITION" "a hull shader has no partitioning",
        "add [partitioning]";
    MetaTessellatorOutputPrimitive "META.TESSELLATOROUTPUTPRIMITIVE" "a hull shader has no output topology",
        "add [outputtopology]";
    MetaMaxTessFactor "META.MAXTESSFACTOR" "the greatest tessellation factor is not from 1 to 64",
        "change [maxtessfactor]";
    SmTessFactorForDomain "SM.TESSFACTORFORDOMAIN" "a tessellation factor of the domain is missing",
        "output SV_TessFactor and, except for isolines, SV_InsideTessFactor";
    SmTessFactorSizeMatchDomain "SM.TESSFACTORSIZEMATCHDOMAIN" "SV_TessFactor does not fit the domain",
        "declare 2 floats for isolines, 3 for triangles, 4 for quads";
    SmInsideTessFactorSizeMatchDomain "SM.INSIDETESSFACTORSIZEMATCHDOMAIN"
        "SV_InsideTessFactor does not fit the domain",
        "declare none for isolines, 1 float for triangles, 2 for quads";
    SmHullPassThruControlPointCountMatch "SM.HULLPASSTHRUCONTROLPOINTCOUNTMATCH"
        "a hull shader without code emits more control points than it takes",
        "make the counts equal";
    SmOutputControlPointsTotalScalars "SM.OUTPUTCONTROLPOINTSTOTALSCALARS"
        "a hull shader without code emits more than 3968 scalars",
        "emit fewer control points or attributes";
    SmIsoLineOutputPrimitiveMismatch "SM.ISOLINEOUTPUTPRIMITIVEMISMATCH" "isolines cannot become triangles",
        "use the point or line topology";
    SmTriOutputPrimitiveMismatch "SM.TRIOUTPUTPRIMITIVEMISMATCH" "triangles and quads cannot become lines",
        "use the point or a triangle topology";
    SmValidDomain "SM.VALIDDOMAIN" "the tessellator's domain is missing",
        "add [domain]";
    SmDsInputControlPointCountRange "SM.DSINPUTCONTROLPOINTCOUNTRANGE"
        "a domain shader takes more than 32 control points",
        "use a smaller patch";
    SmHsInputControlPointCountRange "SM.HSINPUTCONTROLPOINTCOUNTRANGE"
        "a hull shader takes more than 32 control points",
        "use a smaller patch";
    SmZeroHsInputControlPointWithInput "SM.ZEROHSINPUTCONTROLPOINTWITHINPUT"
        "a hull shader has inputs but takes no control points",
        "give its input patch a size";
    SmOutputControlPointCountRange "SM.OUTPUTCONTROLPOINTCOUNTRANGE"
        "a hull shader does not emit 1 to 32 control points",
        "change [outputcontrolpoints]";
    SmGsOutputVertexCountRange "SM.GSOUTPUTVERTEXCOUNTRANGE" "a geometry shader may emit more than 1024 vertices",
        "lower [maxvertexcount]";
    SmGsInstanceCountRange "SM.GSINSTANCECOUNTRANGE" "a geometry shader does not have 1 to 32 instances",
        "change [instance]";
    SmGsValidInputPrimitive "SM.GSVALIDINPUTPRIMITIVE" "a geometry shader's input primitive is unknown",
        "take a point, line, triangle, lineadj or triangleadj";
    SmGsValidOutputPrimitiveTopology "SM.GSVALIDOUTPUTPRIMITIVETOPOLOGY"
        "a geometry shader has no stream of a known topology",
        "emit to a PointStream, LineStream or TriangleStream";
    SmMeshShaderMaxVertexCount "SM.MESHSHADERMAXVERTEXCOUNT" "a mesh shader may emit more than 256 vertices",
        "shorten its array of vertices";
    SmMeshShaderMaxPrimitiveCount "SM.MESHSHADERMAXPRIMITIVECOUNT" "a mesh shader may emit more than 256 primitives",
        "shorten its array of indices";
    SmMeshShaderPayloadSize "SM.MESHSHADERPAYLOADSIZE" "a mesh shader's payload is larger than 16 KiB",
        "shrink the payload";
    SmMeshShaderPayloadSizeDeclared "SM.MESHSHADERPAYLOADSIZEDECLARED"
        "a mesh shader's payload is larger than declared",
        "declare its real size";
    SmAmplificationShaderPayloadSize "SM.AMPLIFICATIONSHADERPAYLOADSIZE"
        "an amplification shader's payload is larger than 16 KiB",
        "shrink the payload";
    SmAmplificationShaderPayloadSizeDeclared "SM.AMPLIFICATIONSHADERPAYLOADSIZEDECLARED"
        "an amplification shader's payload is larger than declared",
        "declare its real size";
    SmRayShaderPayloadSize "SM.RAYSHADERPAYLOADSIZE" "a payload, parameter or attribute struct is larger than declared",
        "declare its real size";
    DeclMultipleNodeInputs "DECL.MULTIPLENODEINPUTS" "a node has more than one input",
        "keep one of them";
    DeclNodeLaunchInputType "DECL.NODELAUNCHINPUTTYPE" "a node's input record does not fit its launch mode",
        "broadcast dispatch records, coalesce group records, or launch thread records";
    SmIncompatibleCallInEntry "SM.INCOMPATIBLECALLINENTRY" "the entry point calls a function that it cannot run",
        "see the next errors for the function and the cause";
    SmIncompatibleOperation "SM.INCOMPATIBLEOPERATION" "the entry point has an operation that it cannot run",
        "see the next errors for the cause";
    SmIncompatibleStage "SM.INCOMPATIBLESTAGE" "a function needs another stage than its entry point's",
        "call it only from stages that have its operations";
    SmIncompatibleShaderModel "SM.INCOMPATIBLESHADERMODEL" "a function needs a later shader model",
        "target a later one, or avoid the feature";
    SmIncompatibleThreadGroupDim "SM.INCOMPATIBLETHREADGROUPDIM"
        "derivatives need a thread group that divides into quads",
        "use a multiple of 4 by 1 by 1, or even X and Y";
    SmIncompatibleDerivInComputeShaderModel "SM.INCOMPATIBLEDERIVINCOMPUTESHADERMODEL"
        "derivatives in this stage need shader model 6.6",
        "target 6.6 or later, or give the level of detail";
    SmIncompatibleRequiresGroup "SM.INCOMPATIBLEREQUIRESGROUP"
        "a function needs a thread group, and its entry point has none",
        "avoid groupshared memory and group barriers here";
    SmIncompatibleDerivLaunch "SM.INCOMPATIBLEDERIVLAUNCH" "a node that launches single threads has no derivatives",
        "use another launch mode, or give the level of detail";

    // Resources.
    MetaDenseResIds "META.DENSERESIDS" "the resources of a class are not numbered 0, 1, 2 and so on",
        "renumber them, and the handles that name them";
    MetaValidSamplerMode "META.VALIDSAMPLERMODE" "a sampler's mode is invalid",
        "use default (0), comparison (1) or mono (2)";
    MetaCoherenceNotOnAppendConsume "META.COHERENCENOTONAPPENDCONSUME" "a buffer with a counter is declared coherent",
        "remove globallycoherent or reordercoherent";
    MetaStructBufAlignment "META.STRUCTBUFALIGNMENT" "a structured buffer's stride is not a multiple of 4",
        "pad its element";
    MetaStructBufAlignmentOutOfBound "META.STRUCTBUFALIGNMENTOUTOFBOUND" "a structured buffer's stride is above 2048",
        "shrink its element, or use a ByteAddressBuffer";
    MetaTextureType "META.TEXTURETYPE" "a texel is larger than 16 bytes",
        "use at most four 32-bit components";
    SmRovOnlyInPs "SM.ROVONLYINPS" "only pixel shaders have rasterizer-ordered views",
        "use an RW resource";
    SmInvalidTextureKindOnUav "SM.INVALIDTEXTUREKINDONUAV" "a UAV cannot be a cube",
        "use an RWTexture2DArray";
    SmInvalidResourceKind "SM.INVALIDRESOURCEKIND" "an SRV or UAV is neither a buffer nor a texture",
        "correct its kind";
    SmInvalidResourceCompType "SM.INVALIDRESOURCECOMPTYPE" "a typed resource's component type is not allowed",
        "use a 16-, 32- or 64-bit float or integer";
    SmInvalidSamplerFeedbackType "SM.INVALIDSAMPLERFEEDBACKTYPE" "a feedback texture's type is unknown",
        "use MIN_MIP (0) or MIP_REGION_USED (1)";
    SmSampleCountOnlyOn2DMs "SM.SAMPLECOUNTONLYON2DMS" "only multisampled textures have a sample count",
        "set it to 0";
    SmCounterOnlyOnStructBuf "SM.COUNTERONLYONSTRUCTBUF" "only structured buffers have a counter",
        "use an RWStructuredBuffer";
    SmCBufferTemplateTypeMustBeStruct "SM.CBUFFERTEMPLATETYPEMUSTBESTRUCT"
        "a constant buffer's content is not a struct",
        "wrap it in one";
    SmResourceRangeOverlap "SM.RESOURCERANGEOVERLAP" "two resources share a register",
        "bind one of them elsewhere";
    SmCBufferSize "SM.CBUFFERSIZE" "a constant buffer is larger than 64 KiB",
        "split it, or use a structured buffer";
    SmCBufferOffsetOverlap "SM.CBUFFEROFFSETOVERLAP" "two members of a constant buffer overlap",
        "change their packoffset";
    SmCBufferElementOverflow "SM.CBUFFERELEMENTOVERFLOW" "a member ends past the end of its constant buffer",
        "correct its offset or the buffer's size";
    SmCBufferArrayOffsetAlignment "SM.CBUFFERARRAYOFFSETALIGNMENT"
        "an array in a constant buffer does not start at a register",
        "give it an offset that is a multiple of 16";
    InstrReorderCoherentRequiresSm69 "INSTR.REORDERCOHERENTREQUIRESSM69" "reordercoherent needs shader model 6.9",
        "target 6.9, or remove it";
    InstrResourceMapToSingleEntry "INSTR.RESOURCEMAPTOSINGLEENTRY" "one variable stands for two different resources",
        "give each its own variable";
    InstrResourceUser "INSTR.RESOURCEUSER" "a resource's variable is used other than to make a handle",
        "only index it, load it and pass it to createHandleForLib";

    // Variables, functions and types.
    SmMaxTgsmSizeOnEntry "SM.MAXTGSMSIZEONENTRY" "the entry point uses too much groupshared memory",
        "use at most 32 KiB, or 28 KiB in a mesh shader";
    SmExplicitTgsmSizeOnEntry "SM.EXPLICITTGSMSIZEONENTRY"
        "the entry point uses more groupshared memory than its limit",
        "use less, or raise [GroupSharedLimit]";
    SmTgsmUnsupported "SM.TGSMUNSUPPORTED" "this stage has no groupshared memory",
        "use a static variable or a UAV";
    DeclDxilNsReserved "DECL.DXILNSRESERVED" "a struct's name starts with \"dx.\"",
        "rename it; DXIL's own structs cannot be kept in memory";
    DeclDxilFnExtern "DECL.DXILFNEXTERN" "a function that is no DXIL operation has no code",
        "define, inline or lower it";
    DeclUsedInternal "DECL.USEDINTERNAL" "a variable is never used",
        "remove it, for example with `dxil opt -p globaldce`";
    DeclNotUsedExternal "DECL.NOTUSEDEXTERNAL"
        "the code uses a variable that is not static, groupshared or a library's resource",
        "give it internal linkage";
    DeclUsedExternalFunction "DECL.USEDEXTERNALFUNCTION" "a declared function is never called",
        "remove it, for example with `dxil opt -p globaldce`";
    DeclFnIsCalled "DECL.FNISCALLED" "a declared function's address is taken",
        "only call it";
    DeclFnFlattenParam "DECL.FNFLATTENPARAM" "a function outside a library takes a struct",
        "inline it, or pass the members";
    DeclFnAttribute "DECL.FNATTRIBUTE" "a function has an unknown attribute",
        "keep only \"fp32-denorm-mode\" and \"waveops-include-helper-lanes\"";
    DeclResourceInFnSig "DECL.RESOURCEINFNSIG" "a function takes or returns a resource or another object",
        "inline the function";
    DeclPayloadStruct "DECL.PAYLOADSTRUCT" "a ray's payload is not a struct",
        "wrap it in one";
    DeclAttrStruct "DECL.ATTRSTRUCT" "a hit's attributes are not a struct",
        "wrap them in one";
    DeclParamStruct "DECL.PARAMSTRUCT" "a callable shader's parameter is not a struct",
        "wrap it in one";
    DeclExtraArgs "DECL.EXTRAARGS" "a ray-tracing shader has too many parameters",
        "take only the payload and, for a hit, the attributes";
    DeclShaderMissingArg "DECL.SHADERMISSINGARG" "a ray-tracing shader lacks a parameter",
        "take the payload and, for a hit, the attributes";
    DeclShaderReturnVoid "DECL.SHADERRETURNVOID" "an entry point returns a value",
        "return void, and write outputs with their operations";
    FlowFunctionCall "FLOW.FUNCTIONCALL" "an entry point has parameters",
        "read inputs with their operations";
    FlowReducible "FLOW.REDUCIBLE" "a loop can be entered in more than one place",
        "give each loop one header";
    FlowNoRecursion "FLOW.NORECURSION" "a function calls itself, directly or not",
        "use a loop";
    FlowDeadLoop "FLOW.DEADLOOP" "a loop has no exit",
        "give it a condition or a break";
    TypesNoVector "TYPES.NOVECTOR" "a vector is kept in memory",
        "use scalars or arrays; shader model 6.9 allows vectors of 2 or more";
    TypesDefined "TYPES.DEFINED" "a type is not one of DXIL's",
        "use integers, floats, arrays and structs";
    TypesIntWidth "TYPES.INTWIDTH" "an integer's width is not 1, 8, 16, 32 or 64",
        "widen it";
    TypesNoMultiDim "TYPES.NOMULTIDIM" "an array has more than one dimension",
        "flatten it";
    TypesNoPtrToPtr "TYPES.NOPTRTOPTR" "a pointer is kept in memory",
        "keep an index instead";
    TypesI8 "TYPES.I8" "an i8 is used other than as an operation's constant",
        "use i32, or i16 with 16-bit types";

    // Instructions.
    InstrAllowed "INSTR.ALLOWED" "DXIL does not have this instruction here",
        "express it with scalar instructions and DXIL operations";
    InstrPtrBitCast "INSTR.PTRBITCAST" "a pointer is cast to a type of another size",
        "index the memory with its own type";
    InstrMinPrecisonBitCast "INSTR.MINPRECISONBITCAST" "a minimum-precision value has no definite bits to cast",
        "convert it, or compile with -enable-16bit-types";
    InstrStructBitCast "INSTR.STRUCTBITCAST" "a pointer to a struct is cast",
        "address its members with getelementptr";
    InstrNoReadingUninitialized "INSTR.NOREADINGUNINITIALIZED" "an undefined value is read",
        "initialize the variable on every path";
    InstrNoGenericPtrAddrSpaceCast "INSTR.NOGENERICPTRADDRSPACECAST"
        "a pointer is cast between two specific address spaces",
        "leave it in its own address space";
    InstrInBoundsAccess "INSTR.INBOUNDSACCESS" "a constant index is out of bounds",
        "correct the index or the array's size";
    InstrNoIDivByZero "INSTR.NOIDIVBYZERO" "a signed integer is divided by zero",
        "correct the divisor";
    InstrNoUDivByZero "INSTR.NOUDIVBYZERO" "an unsigned integer is divided by zero",
        "correct the divisor";
    InstrMinPrecisionNotPrecise "INSTR.MINPRECISIONNOTPRECISE" "a minimum-precision value is marked precise",
        "use a full-precision type, or remove precise";
    InstrFailToResloveTgsmPointer "INSTR.FAILTORESLOVETGSMPOINTER"
        "a groupshared pointer does not lead to one variable",
        "select between indices or values, not pointers";
    InstrExtractValue "INSTR.EXTRACTVALUE" "a member is extracted from a struct that no operation returned",
        "keep the members as separate values";
    InstrAtomicOpNonGroupsharedOrRecord "INSTR.ATOMICOPNONGROUPSHAREDORRECORD"
        "an atomic instruction is not on groupshared memory or a node's record",
        "use plain accesses, or the atomic operations of a UAV";
    InstrAtomicConst "INSTR.ATOMICCONST" "an atomic instruction writes to a constant",
        "make the variable writable";

    // Operations.
    InstrOload "INSTR.OLOAD" "the operation is not declared for a type that it has",
        "convert the operands to one of its overloads";
    InstrCallOload "INSTR.CALLOLOAD" "the declaration does not have the operation's parameters",
        "declare it as DXIL's specification does";
    InstrIllegalDxilOpCode "INSTR.ILLEGALDXILOPCODE" "the opcode is unknown",
        "use an opcode of DXIL's specification";
    InstrOpCodeReserved "INSTR.OPCODERESERVED" "the opcode is reserved",
        "use the opcode of an operation";
    InstrExpDxilOpCodeRequiresExpSm "INSTR.EXPDXILOPCODEREQUIRESEXPSM" "the operation is experimental",
        "avoid it: no released shader model has it";
    InstrIllegalDxilOpFunction "INSTR.ILLEGALDXILOPFUNCTION" "the function's name is not that of the opcode",
        "call dx.op.CLASS.OVERLOAD for this operation";
    InstrOpConst "INSTR.OPCONST" "an argument is not a constant",
        "make it one, for example by unrolling the loop";
    InstrOpConstRange "INSTR.OPCONSTRANGE" "an argument does not name anything that is declared",
        "correct the number, or declare what it names";
    InstrOperandRange "INSTR.OPERANDRANGE" "an argument is out of range",
        "correct it, or enlarge what it indexes";
    SmOpcode "SM.OPCODE" "this stage or shader model does not have the operation",
        "use another operation, or change the target";
    SmOpcodeInInvalidFunction "SM.OPCODEININVALIDFUNCTION" "the operation is not allowed here",
        "move it, or change the target";
    SmOperand "SM.OPERAND" "a vertex or pixel shader's input has no vertex index",
        "pass undef";
    SmIsSpecialFloat "SM.ISSPECIALFLOAT" "classifying a 16-bit float needs shader model 6.9",
        "convert it to float first";
    InstrNoIndefiniteLog "INSTR.NOINDEFINITELOG" "the logarithm of infinity is taken",
        "correct the argument";
    InstrNoIndefiniteAsin "INSTR.NOINDEFINITEASIN" "the arcsine of infinity is taken",
        "correct the argument";
    InstrNoIndefiniteAcos "INSTR.NOINDEFINITEACOS" "the arccosine of infinity is taken",
        "correct the argument";
    InstrNoIndefiniteDsxy "INSTR.NOINDEFINITEDSXY" "the derivative of infinity is taken",
        "correct the argument";
    InstrSignatureOperationNotInEntry "INSTR.SIGNATUREOPERATIONNOTINENTRY"
        "an input or output is used outside an entry point",
        "inline the function";
    InstrCannotPullPosition "INSTR.CANNOTPULLPOSITION" "SV_Position cannot be evaluated at a place",
        "pass a copy under another semantic";
    InstrEvalInterpolationMode "INSTR.EVALINTERPOLATIONMODE" "an input that is not interpolated is evaluated",
        "remove nointerpolation, or read it plainly";
    InstrAttributeAtVertexNoInterpolation "INSTR.ATTRIBUTEATVERTEXNOINTERPOLATION"
        "an interpolated input is read at a vertex",
        "declare it nointerpolation";
    SmDomainLocationIdxOob "SM.DOMAINLOCATIONIDXOOB" "the domain location has no such component",
        "read 2 components for quads, at most 3 otherwise";
    SmPsCoverageAndInnerCoverage "SM.PSCOVERAGEANDINNERCOVERAGE" "both SV_Coverage and SV_InnerCoverage are read",
        "read one of them";
    InstrHandleNotFromCreateHandle "INSTR.HANDLENOTFROMCREATEHANDLE"
        "a handle does not come straight from a known resource",
        "create it, and from shader model 6.6 annotate it, where it is used";
    InstrImmBiasForSampleB "INSTR.IMMBIASFORSAMPLEB" "the bias is not from -16 to 15.99",
        "clamp it";
    InstrTextureOffset "INSTR.TEXTUREOFFSET" "a texel offset is not a constant from -8 to 7",
        "add it to the coordinates; shader model 6.7 allows any";
    InstrResourceCoordinateMiss "INSTR.RESOURCECOORDINATEMISS" "a coordinate that the texture has is undefined",
        "initialize it";
    InstrResourceCoordinateTooMany "INSTR.RESOURCECOORDINATETOOMANY" "a coordinate that the texture lacks is given",
        "pass undef";
    InstrResourceOffsetMiss "INSTR.RESOURCEOFFSETMISS" "only some of the texture's offsets are given",
        "give all or none";
    InstrResourceOffsetTooMany "INSTR.RESOURCEOFFSETTOOMANY" "an offset that the texture lacks is given",
        "pass undef";
    InstrUndefResultForGetDimension "INSTR.UNDEFRESULTFORGETDIMENSION" "a dimension that the resource lacks is read",
        "read only those that it has";
    InstrMipLevelForGetDimension "INSTR.MIPLEVELFORGETDIMENSION" "a buffer has no mip levels",
        "pass undef";
    InstrDxilStructUser "INSTR.DXILSTRUCTUSER" "an operation's result struct is used as a whole",
        "extract its members";
    InstrDxilStructUserOutOfBound "INSTR.DXILSTRUCTUSEROUTOFBOUND" "an operation's result has no such member",
        "extract one that it has";
    InstrSamplerModeForLod "INSTR.SAMPLERMODEFORLOD" "the level of detail needs a plain sampler",
        "use a SamplerState; shader model 6.8 also allows comparison";
    InstrSamplerModeForSample "INSTR.SAMPLERMODEFORSAMPLE" "the operation needs a plain sampler",
        "use a SamplerState";
    InstrSamplerModeForSampleC "INSTR.SAMPLERMODEFORSAMPLEC" "the operation needs a comparison sampler",
        "use a SamplerComparisonState";
    InstrSampleCompType "INSTR.SAMPLECOMPTYPE" "the texture's components cannot be filtered",
        "use Load or Gather; shader model 6.7 can sample integers";
    InstrResourceKindForCalcLod "INSTR.RESOURCEKINDFORCALCLOD" "this kind of resource has no level of detail",
        "use a texture that is not multisampled";
    InstrResourceKindForSample "INSTR.RESOURCEKINDFORSAMPLE" "this kind of resource cannot be sampled",
        "use Load, or a texture that is not multisampled";
    InstrResourceKindForSampleC "INSTR.RESOURCEKINDFORSAMPLEC"
        "this kind of resource cannot be sampled with a comparison",
        "use a 1D, 2D or cube texture";
    InstrResourceKindForGather "INSTR.RESOURCEKINDFORGATHER" "this kind of resource cannot be gathered from",
        "use a 2D or cube texture";
    InstrResourceKindForBufferLoadStore "INSTR.RESOURCEKINDFORBUFFERLOADSTORE"
        "the resource is not a buffer of the operation's kind",
        "use the operation that fits the resource";
    InstrResourceKindForTextureStore "INSTR.RESOURCEKINDFORTEXTURESTORE"
        "the resource is not a texture that can be written",
        "use a 1D, 2D or 3D RW texture";
    InstrResourceKindForTextureLoad "INSTR.RESOURCEKINDFORTEXTURELOAD"
        "the resource is not a texture that can be loaded from",
        "use a 1D, 2D or 3D texture";
    InstrResourceKindForGetDim "INSTR.RESOURCEKINDFORGETDIM" "this kind of resource has no dimensions",
        "ask a texture or a buffer";
    InstrResourceKindForTraceRay "INSTR.RESOURCEKINDFORTRACERAY"
        "a ray is traced through something that is no acceleration structure",
        "pass a RaytracingAccelerationStructure";
    InstrResourceClassForSamplerGather "INSTR.RESOURCECLASSFORSAMPLERGATHER"
        "only SRVs can be sampled or gathered from",
        "use Load, or bind the texture as an SRV";
    InstrResourceClassForUavStore "INSTR.RESOURCECLASSFORUAVSTORE" "only UAVs can be written",
        "use an RW resource";
    InstrResourceClassForLoad "INSTR.RESOURCECLASSFORLOAD" "only SRVs and UAVs can be loaded from with this operation",
        "use the operation that fits the resource";
    InstrWriteMaskForTypedUavStore "INSTR.WRITEMASKFORTYPEDUAVSTORE"
        "a store to a typed resource does not write four components",
        "set the mask to 15, and repeat a value in the unused ones";
    InstrWriteMaskGapForUav "INSTR.WRITEMASKGAPFORUAV" "a store's mask has a gap",
        "use 1, 3, 7 or 15, and split the store";
    InstrWriteMaskMatchValueForUavStore "INSTR.WRITEMASKMATCHVALUEFORUAVSTORE"
        "a store has a value that its mask leaves out",
        "pass undef for it";
    InstrUndefinedValueForUavStore "INSTR.UNDEFINEDVALUEFORUAVSTORE" "an undefined value is stored to a UAV",
        "initialize it";
    InstrOffsetOnUavLoad "INSTR.OFFSETONUAVLOAD" "a load from a UAV has an offset",
        "add it to the coordinates";
    InstrMipOnUavLoad "INSTR.MIPONUAVLOAD" "a load from a UAV has a mip level",
        "pass undef";
    InstrSampleIndexForLoad2DMs "INSTR.SAMPLEINDEXFORLOAD2DMS" "a load from a multisampled texture has no sample index",
        "give one";
    InstrCoordinateCountForRawTypedBuf "INSTR.COORDINATECOUNTFORRAWTYPEDBUF"
        "an access to a raw or typed buffer has two coordinates",
        "pass undef for the second";
    InstrCoordinateCountForStructBuf "INSTR.COORDINATECOUNTFORSTRUCTBUF"
        "an access to a structured buffer has no byte offset",
        "give the offset within the element";
    InstrConstAlignForRawBuf "INSTR.CONSTALIGNFORRAWBUF" "a buffer access's alignment is not a constant",
        "make it one";
    InstrCheckAccessFullyMapped "INSTR.CHECKACCESSFULLYMAPPED" "the argument is not the status of an access",
        "pass the last member of a load's or sample's result";
    InstrCBufferOutOfBound "INSTR.CBUFFEROUTOFBOUND" "a load is past the end of its constant buffer",
        "correct the index or the buffer's size";
    InstrCBufferClassForCBufferHandle "INSTR.CBUFFERCLASSFORCBUFFERHANDLE" "the resource is not a constant buffer",
        "use the operation that fits the resource";
    InstrBufferUpdateCounterOnUav "INSTR.BUFFERUPDATECOUNTERONUAV" "only UAVs have a counter",
        "use an RWStructuredBuffer";
    InstrBufferUpdateCounterOnResHasCounter "INSTR.BUFFERUPDATECOUNTERONRESHASCOUNTER"
        "the buffer is not declared with a counter",
        "set its counter flag";
    InstrOnlyOneAllocConsume "INSTR.ONLYONEALLOCCONSUME" "a counter is both incremented and decremented",
        "do only one of them in a shader";
    InstrAtomicIntrinNonUav "INSTR.ATOMICINTRINNONUAV" "an atomic operation is not on a UAV",
        "use an RW resource";
    Sm64bitRawBufferLoadStore "SM.64BITRAWBUFFERLOADSTORE" "64-bit buffer accesses need shader model 6.3",
        "target 6.3 or later, or move two 32-bit halves";
    InstrBarrierModeUselessUGroup "INSTR.BARRIERMODEUSELESSUGROUP"
        "a barrier fences UAVs both for the group and for the device",
        "keep the device's fence";
    InstrBarrierModeNoMemory "INSTR.BARRIERMODENOMEMORY" "a barrier fences no memory",
        "fence groupshared memory or UAVs";
    InstrBarrierModeForNonCs "INSTR.BARRIERMODEFORNONCS" "a stage without thread groups has a group barrier",
        "use DeviceMemoryBarrier";
    InstrBarrierFlagInvalid "INSTR.BARRIERFLAGINVALID" "a barrier has an unknown flag",
        "use the flags of this shader model";
    InstrBarrierNonConstantFlagArgument "INSTR.BARRIERNONCONSTANTFLAGARGUMENT" "a barrier's flags are not a constant",
        "make them one";
    InstrBarrierRequiresNode "INSTR.BARRIERREQUIRESNODE" "a barrier on records is outside a node",
        "remove the record flags";
    InstrMultipleSetMeshOutputCounts "INSTR.MULTIPLESETMESHOUTPUTCOUNTS"
        "SetMeshOutputCounts is called in more than one place",
        "compute the counts first, and call it once";
    InstrMissingSetMeshOutputCounts "INSTR.MISSINGSETMESHOUTPUTCOUNTS"
        "a mesh's output is written, but its counts are never set",
        "call SetMeshOutputCounts first";
    InstrNonDominatingSetMeshOutputCounts "INSTR.NONDOMINATINGSETMESHOUTPUTCOUNTS"
        "a mesh's output may be written before its counts are set",
        "call SetMeshOutputCounts first, on every path";
    InstrMultipleGetMeshPayload "INSTR.MULTIPLEGETMESHPAYLOAD" "the payload is fetched in more than one place",
        "fetch it once, and share the pointer";
    InstrNotOnceDispatchMesh "INSTR.NOTONCEDISPATCHMESH" "DispatchMesh is not called in exactly one place",
        "call it once, with zero groups if there is nothing to draw";
    InstrNonDominatingDispatchMesh "INSTR.NONDOMINATINGDISPATCHMESH" "DispatchMesh is not called on every path",
        "call it unconditionally, with zero groups if there is nothing to draw";
    InstrSvConflictingLaunchMode "INSTR.SVCONFLICTINGLAUNCHMODE"
        "the node's launch mode does not have this system value",
        "use the broadcasting launch mode";
    InstrNodeRecordHandleUseAfterComplete "INSTR.NODERECORDHANDLEUSEAFTERCOMPLETE"
        "records are used after OutputComplete",
        "complete them last";
    InstrUndefHitObject "INSTR.UNDEFHITOBJECT" "a HitObject is undefined",
        "initialize it, for example with MakeNop";
    InstrParamMultiple "INSTR.PARAMMULTIPLE" "an offset is not a multiple of 4",
        "align it";
    InstrMayReorderThreadUndefCoherenceHintParam "INSTR.MAYREORDERTHREADUNDEFCOHERENCEHINTPARAM"
        "a coherence hint or its width is undefined",
        "give both, or a width of 0";
    DeclAllocateRayQueryFlagsAreConst "DECL.ALLOCATERAYQUERYFLAGSARECONST" "a ray query's flags are not a constant",
        "pass the changing ones to TraceRayInline";
    DeclAllocateRayQuery2FlagsAreConst "DECL.ALLOCATERAYQUERY2FLAGSARECONST"
        "a ray query's two sets of flags are not constants",
        "pass the changing ones to TraceRayInline";
    DeclAllowOpacityMicromapsExpectedGivenForceOmm2State "DECL.ALLOWOPACITYMICROMAPSEXPECTEDGIVENFORCEOMM2STATE"
        "a ray query forces two-state micromaps without allowing micromaps",
        "add RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS";

    // What is valid, but breaks on some drivers.
    LintDivergentBarrier "LINT.DIVERGENTBARRIER" "only some threads of a group may reach a barrier",
        "move it out of the branch or loop, or make the condition the same for the whole group";
    LintDivergentDerivative "LINT.DIVERGENTDERIVATIVE" "only some lanes of a quad may reach a derivative",
        "take it before the branch or loop, or use SampleGrad or SampleLevel";
    LintNonUniformIndex "LINT.NONUNIFORMINDEX" "a resource index may differ between lanes, and is not marked",
        "wrap it in NonUniformResourceIndex";
    LintHandleInMemory "LINT.HANDLEINMEMORY" "a resource handle is stored to memory",
        "store the resource's index, and make the handle where it is used";
    LintUsageMask "LINT.USAGEMASK" "the code touches components that a signature's masks leave out",
        "derive the masks afresh with `dxil as`";
    LintViewIdState "LINT.VIEWIDSTATE" "the view-ID tables leave out what an output depends on",
        "derive the tables afresh with `dxil as`";
    LintContainerHash "LINT.CONTAINERHASH" "the container's hash does not match its content",
        "run `dxil sign`; Direct3D refuses the shader as it is";
}
