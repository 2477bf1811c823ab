kiln-profile 1
function 14695981039346656037 _ZN3clj16load$app$$serverEv
counts 1
function 14695981039346656037 _ZZN3clj16load$app$$serverEvEN3$_08__invokeEv
counts 1
function 9425699744663722301 _Z16app.server/-main
counts 1 0 1 1 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 1 1 0 1 100000 0 100000 100000 0 100000 0 100000 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 100000 0 0 0 0 1 99999 1 0 1 0 1 0 0 0 0 0 0 0 0 0 0 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 1 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 1 0 0 1 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0
target 1 50000 _Z25clojure.core/dec[invoke1]
target 1 50000 _Z25clojure.core/inc[invoke1]
target 2 1 _Z25clojure.core/dec[invoke1]
function 14695981039346656037 _Z26app.server/-main[variadic]
counts 1
function 14695981039346656037 main
counts 1
function 14695981039346656037 _ZZ4mainEN3$_08__invokeEv
counts 1
function 14695981039346656037 _ZN3clj18load$clojure$$coreEv
counts 1
function 14695981039346656037 _ZZN3clj18load$clojure$$coreEvEN3$_08__invokeEv
counts 1
function 14695981039346656037 _Z20clojure.core[form#1]
counts 1
function 14695981039346656037 _Z20clojure.core[form#2]
counts 1
function 14695981039346656037 _Z20clojure.core[form#3]
counts 1
function 14695981039346656037 _Z20clojure.core[form#4]
counts 1
function 14695981039346656037 _Z20clojure.core[form#5]
counts 1
function 14695981039346656037 _Z20clojure.core[form#6]
counts 1
function 14695981039346656037 _Z20clojure.core[form#7]
counts 1
function 14695981039346656037 _Z20clojure.core[form#8]
counts 1
function 14695981039346656037 _Z20clojure.core[form#9]
counts 1
function 14695981039346656037 _Z21clojure.core[form#10]
counts 1
function 14695981039346656037 _Z21clojure.core[form#11]
counts 1
function 14695981039346656037 _Z21clojure.core[form#12]
counts 1
function 14695981039346656037 _Z21clojure.core[form#13]
counts 1
function 14695981039346656037 _Z21clojure.core[form#14]
counts 1
function 14695981039346656037 _Z21clojure.core[form#15]
counts 1
function 14695981039346656037 _Z21clojure.core[form#16]
counts 1
function 14695981039346656037 _Z21clojure.core[form#17]
counts 1
function 14695981039346656037 _Z21clojure.core[form#18]
counts 1
function 14695981039346656037 _Z21clojure.core[form#19]
counts 1
function 14695981039346656037 _Z21clojure.core[form#20]
counts 1
function 14695981039346656037 _Z21clojure.core[form#21]
counts 1
function 14695981039346656037 _Z21clojure.core[form#22]
counts 1
function 14695981039346656037 _Z21clojure.core[form#23]
counts 1
function 14695981039346656037 _Z21clojure.core[form#24]
counts 1
function 14695981039346656037 _Z21clojure.core[form#25]
counts 1
function 14695981039346656037 _Z21clojure.core[form#26]
counts 1
function 14695981039346656037 _Z21clojure.core[form#27]
counts 1
function 14695981039346656037 _Z21clojure.core[form#28]
counts 1
function 14695981039346656037 _Z21clojure.core[form#29]
counts 1
function 14695981039346656037 _Z21clojure.core[form#30]
counts 1
function 14695981039346656037 _Z21clojure.core[form#31]
counts 1
function 14695981039346656037 _Z21clojure.core[form#32]
counts 1
function 14695981039346656037 _ZN3clj26load$clojure$dcore$dagentsEv
counts 1
function 14695981039346656037 _ZN3clj30load$clojure$dcore$darithmeticEv
counts 1
function 13893798203442569253 _Z25clojure.core/inc[invoke1]
counts 50000 50000 0 50000 0 0 0 0 0 0 0 0 0 0 0 0 0
function 13893798203442569253 _Z25clojure.core/dec[invoke1]
counts 50001 50001 0 50001 0 0 0 0 0 0 0 0 0 0 0 0 0
function 14695981039346656037 _ZN3clj26load$clojure$dcore$darraysEv
counts 1
function 14695981039346656037 _ZN3clj31load$clojure$dcore$dcollectionsEv
counts 1
function 14695981039346656037 _ZN3clj34load$clojure$dcore$dcomprehensionsEv
counts 1
function 14695981039346656037 _ZN3clj32load$clojure$dcore$dconstructorsEv
counts 1
function 14695981039346656037 _ZN3clj29load$clojure$dcore$dconsumersEv
counts 1
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dcontrolEv
counts 1
function 14695981039346656037 _ZN3clj31load$clojure$dcore$ddefinitionsEv
counts 1
function 14695981039346656037 _ZN3clj28load$clojure$dcore$dequalityEv
counts 1
function 5882175259186960037 _Z22clojure.core/accessor?
counts 1 1 0 0 1 0 0 0 1 0 0 0 1 0 1 0 0 0 1 0 0 0 1 0 1
function 14695981039346656037 _ZN3clj30load$clojure$dcore$dextensionsEv
counts 1
function 13479261635636112317 _Z19clojure.core/extend
counts 2 0 2 2 2 0 2 2 2 2 2 0 0 2 2 2 0 0 2 2 2 0 0 2 2
target 0 2 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueE 8
target 1 2 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueE 8
target 2 2 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueE 8
target 3 2 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueE 8
function 14695981039346656037 _ZN3clj29load$clojure$dcore$dfunctionsEv
counts 1
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dfuturesEv
counts 1
function 14695981039346656037 _ZN3clj24load$clojure$dcore$dlazyEv
counts 1
function 14695981039346656037 _ZN3clj24load$clojure$dcore$dmapsEv
counts 1
function 14695981039346656037 _ZN3clj32load$clojure$dcore$dmultimethodsEv
counts 1
function 14695981039346656037 _ZZN3clj32load$clojure$dcore$dmultimethodsEvEN3$_08__invokeEv
counts 1
function 14695981039346656037 _Z20clojure.core[form#1] 2
counts 1
function 14695981039346656037 _ZN3clj30load$clojure$dcore$dnamespacesEv
counts 1
function 14695981039346656037 _ZZN3clj30load$clojure$dcore$dnamespacesEvEN3$_08__invokeEv
counts 1
function 577327200563575311 _Z20clojure.core[form#1] 3
counts 1 1 0
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dnumbersEv
counts 1
function 14695981039346656037 _ZZN3clj27load$clojure$dcore$dnumbersEvEN3$_08__invokeEv
counts 1
function 577327200563575311 _Z20clojure.core[form#1] 4
counts 1 1 0
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dobjectsEv
counts 1
function 14695981039346656037 _ZN3clj28load$clojure$dcore$dprintingEv
counts 1
function 14695981039346656037 _ZZN3clj28load$clojure$dcore$dprintingEvEN3$_08__invokeEv
counts 1
function 577327200563575311 _Z20clojure.core[form#1] 5
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#2] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#3] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#4] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#5] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#6] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#7] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#8] 2
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#9] 2
counts 1 1 0
function 577327200563575311 _Z21clojure.core[form#10] 2
counts 1 1 0
function 14695981039346656037 _Z21clojure.core[form#11] 2
counts 1
function 14695981039346656037 _Z21clojure.core[form#12] 2
counts 1
function 16708238663360604399 _Z16clojure.core/prn
counts 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 1 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 1 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 1 0 0 1 0 0 0 0 0
function 17806730261140553487 _Z25clojure.core/pr[variadic]
counts 1 0 1 1 0 0 1 1 0 0 1 0 1 1 0 0 0 0 1
function 333352549997803941 _Z20clojure.core/println
counts 1 0 1 0 0 0 1 0 1
function 14695981039346656037 _Z26clojure.core/prn[variadic]
counts 1
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dproxiesEv
counts 1
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dreadingEv
counts 1
function 14695981039346656037 _ZZN3clj27load$clojure$dcore$dreadingEvEN3$_08__invokeEv
counts 1
function 577327200563575311 _Z20clojure.core[form#1] 6
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#2] 3
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#3] 3
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#4] 3
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#5] 3
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#6] 3
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#7] 3
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#8] 3
counts 1 1 0
function 519036557191134543 _Z20clojure.core[form#9] 3
counts 1 1 0 0 1 0 1
function 519036557191134543 _Z21clojure.core[form#10] 3
counts 1 1 0 0 1 0 1
function 14695981039346656037 _ZN3clj30load$clojure$dcore$dreferencesEv
counts 1
function 14695981039346656037 _ZN3clj24load$clojure$dcore$dseqsEv
counts 1
function 14695981039346656037 _ZN3clj26load$clojure$dcore$dslicesEv
counts 1
function 14695981039346656037 _ZN3clj24load$clojure$dcore$dtextEv
counts 1
function 14695981039346656037 _ZZN3clj24load$clojure$dcore$dtextEvEN3$_08__invokeEv
counts 1
function 577327200563575311 _Z20clojure.core[form#1] 7
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#2] 4
counts 1 1 0
function 11326885568504954831 _Z24clojure.core/symbol(_,_)
counts 1 0 1 0 1 1 0 1 0 1 0 1 0 0 1
function 11762173022157550693 _Z25clojure.core/str[invoke1]
counts 2 0 2 0 2
function 14695981039346656037 _ZN3clj27load$clojure$dcore$dtoolingEv
counts 1
function 14695981039346656037 _ZZN3clj27load$clojure$dcore$dtoolingEvEN3$_08__invokeEv
counts 1
function 14695981039346656037 _Z20clojure.core[form#1] 8
counts 1
function 14695981039346656037 _Z20clojure.core[form#2] 5
counts 1
function 14695981039346656037 _ZN3clj32load$clojure$dcore$dtransactionsEv
counts 1
function 14695981039346656037 _ZN3clj31load$clojure$dcore$dtransducersEv
counts 1
function 14695981039346656037 _ZN3clj34load$clojure$dcore$dtyped$_vectorsEv
counts 1
function 14695981039346656037 _ZN3clj25load$clojure$dcore$dtypesEv
counts 1
function 14695981039346656037 _ZN3clj24load$clojure$dcore$dvarsEv
counts 1
function 14695981039346656037 _ZZN3clj24load$clojure$dcore$dvarsEvEN3$_08__invokeEv
counts 1
function 577327200563575311 _Z20clojure.core[form#1] 9
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#2] 6
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#3] 4
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#4] 4
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#5] 4
counts 1 1 0
function 577327200563575311 _Z20clojure.core[form#6] 4
counts 1 1 0
function 13705972168764263151 _ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_mutateEmmPKcm
counts 2 1 1 0 2 2 0 1 1 0 2 1 1 0 1 1 0 1 2 0 0 0 0 1 1
function 12828547909649207887 _ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEOS8_S9_
counts 1 0 1 1 0 1 0 1 0 0 0 0 1 0 1 1 0 0 0 0 0 0 1
function 12828547909649207887 _ZSt12__str_concatINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEET_PKNS6_10value_typeENS6_9size_typeES9_SA_RKNS6_14allocator_typeE
counts 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 1 0 0 0
function 10586109142205170004 _ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7reserveEm
counts 3 3 0 2 1 0 2 0 2 1 1 0 2 0
function 6781389932860912357 _ZNSt6vectorIN4kiln5ValueENS0_11GcAllocatorIS1_EEE12emplace_backIJS1_EEERS1_DpOT_
counts 2 0 2 0 0 0 0 0 0 0 0 0 0
function 2050421836322744783 _ZNSt6vectorIN4kiln5ValueENS0_11GcAllocatorIS1_EEE15_M_range_insertIPKS1_EEvN9__gnu_cxx17__normal_iteratorIPS1_S4_EET_SC_St20forward_iterator_tag
counts 10 0 10 3 7 0 7 0 0 0 0 0 0 0 0 0 0 0 7 0 7 7 7 7 0 0 0 0 7 0 7 0 3 2 1 2 0 0 3 3 39 3 3 3 0 0 0
function 14695981039346656037 _ZN4kiln18PrinterPrintMethodENS_5ValueE
counts 1
function 14695981039346656037 _ZN4kiln15PrinterPrintDupENS_5ValueE
counts 1
function 11891235093844984165 _ZN4kiln15PrinterPrintAllENS_5ValueE
counts 1 0 1 2 0 2 0 0 2 2 0 1 1 1 0 1 0 0 1 1 0
function 577327200563575311 _ZN4kiln18NewDeferredMultiFnENS_5ValueES0_S0_PFvS0_S0_E
counts 2 0 2
function 577327200563575311 _ZN4kiln13DispatchCache5ClearEv
counts 6 2 4
function 5882175259186960037 _ZN4kiln14DefineProtocolENS_5ValueE
counts 1 0 1 1 0 0 1 1 0 1 0 0 0 1 0 0 1 1 0 0 1 1 0 0 1
function 17806730261140553487 _ZN4kiln17NewProtocolMethodENS_5ValueES0_l
counts 1 0 1 1 0 1 0 1 0 0 1 1 0 0 1 1 0 0 0
function 10674999689829225615 _ZN4kiln12_GLOBAL__N_114ExpectProtocolENS_5ValueE
counts 3 1 2 0 1 3 0 3 0 0 0
function 17624374525800248229 _ZN4kiln14ExtendProtocolENS_5ValueES0_S0_
counts 2 0 2 0 2 0 0 0 2 0 2 0 0 0 0 0 0 0 0 1 1 0 1 0 2 2 0 2 0 0 2 2 0 1 1 0 1 2 0 2 0
function 333352549997803941 _ZN4kiln14BuildShapedMapENS_4SpanINS_5ValueEEE
counts 27 27 0 0 27 25 2 2 0
function 14695981039346656037 _ZN4kiln17PrepareForExportsEv
counts 1
function 17244078312776578077 _ZN4kiln10RunProgramEiPPcPFPNS_3VarEvE
counts 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 1 0 0 0 0
target 0 1 _ZZ4mainEN3$_08__invokeEv
function 10674999689829225615 _ZN4kiln12_GLOBAL__N_112FinishInExitEiPv
counts 1 1 0 0 1 0 0 0 0 1 0
function 6923511633665836725 _ZN4kiln13FinishProgramEi
counts 1 1 0 0 1 0 0
function 6923511633665836725 _ZN4kiln8ShutDownEv
counts 1 1 0 0 1 0 0
function 519036557191134543 _ZN4kiln13HandleSignalsEv
counts 1 1 0 1 0 1 0
function 14695981039346656037 _ZN4kiln14HandlesSignalsEv
counts 1
function 4138071759342061588 _ZN4kiln15WriteDescriptorEiNS_8TextViewE
counts 1 0 1 1 0 0 0 0 1 0
function 10674999689829225615 _ZN4kiln13WriteBufferedIXadL_ZNS_12_GLOBAL__N_112DrainEncodedERNS_6StreamEEEEEvS3_NS_8TextViewE
counts 5 1 4 1 3 4 0 0 4 4 0
function 5329730257670696038 _ZN4kiln12_GLOBAL__N_112DrainEncodedERNS_6StreamE
counts 6 5 1 0 1 1 0 0 1 0 1 1 0 0 0 0 1 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 1 0 0
function 6781389932860912357 _ZN4kiln20FlushStandardStreamsEv
counts 2 0 0 0 0 2 0 0 0 2 0 0 0
function 6781389932860912357 _ZN4kiln12_GLOBAL__N_113WriteStandardERNS_6StreamENS_8TextViewE
counts 1 0 1 0 1 0 0 1 0 0 0 1 0
function 14695981039346656037 _GLOBAL__sub_I_runner.cc
counts 1
function 11763199966018110542 _ZN4kiln14InvokeGeneric0ENS_5ValueE
counts 1 1 0 1
target 0 1 _ZN4kiln14InvokeVariadicENS_5ValueENS_4SpanIS0_EE
function 6011929592819115702 _ZN4kiln14InvokeVariadicENS_5ValueENS_4SpanIS0_EE
counts 1 0 1 0 1 0 0 0 1 1 0 0
target 0 1 _Z26app.server/-main[variadic]
function 7621160346042115567 _ZN4kiln5ApplyENS_5ValueES0_
counts 4 0 4 4 0 0 4 3 1 1 0 3 1 2 0 2 2
target 0 1 _ZN4kiln12_GLOBAL__N_13$_68__invokeENS_5ValueES2_ 4
target 1 1 _Z26clojure.core/prn[variadic]
target 1 1 _Z25clojure.core/pr[variadic]
function 333352549997803941 _ZN4kiln12_GLOBAL__N_113TakeArgumentsERNS0_14SplitArgumentsEm
counts 3 2 1 0 1 1 0 1 2
function 14695981039346656037 _ZN4kiln15SweepNextFramesILm256EEEvv
counts 1
function 1281962384165155067 _ZN4kiln12InvokeTakingENS_5ValueEPS0_m
counts 1 0 1 0 0 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
target 0 1 _ZN4kiln14InvokeGeneric0ENS_5ValueE
function 14695981039346656037 _ZN4kiln8EmptyMapEv
counts 2
function 11762173022157550693 _ZZN4kiln12_GLOBAL__N_113ArrayMapSlotsIXadL_ZNS0_10GeneralRowENS_5ValueEEEEENS_5SlotsEPFS2_S2_S2_S2_EENUlS2_E_8__invokeES2_
counts 10 0 10 10 0
function 10551316062559456783 _ZN4kiln12_GLOBAL__N_112GeneralAssocENS_5ValueES1_S1_
counts 2 2 0 0 2 0 0 0 0 0 0 0 0 0 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2 0 0 1 1 0 0 0 0 0 1 0 0 0 1 0 1 1 0 1 1 1 0 0 0 1 0 0 1 0 1 0 1 1 1 1 0
function 577327200563575311 _ZZNK4kiln12_GLOBAL__N_13$_0clEvENUlNS_5ValueEE_8__invokeES2_
counts 40 0 40
function 11762173022157550693 _ZZNK4kiln12_GLOBAL__N_13$_0clEvENUlNS_5ValueEE0_8__invokeES2_
counts 40 0 40 30 10
function 17330875109071108495 _ZN4kiln12_GLOBAL__N_117FromDistinctPairsENS_4SpanINS_5ValueEEES2_
counts 14 14 0 0 14 12 2 0 12 0 0 0 0 0 0 0 0 14 0 3 11 2 12 0 12 12 74
function 13128497047943261910 _ZN4kiln12_GLOBAL__N_18AssocNewERKNS0_3RowENS_5ValueES4_S4_
counts 1 0 1 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0
function 14695981039346656037 _ZN4kiln11NewArrayMapENS_4SpanINS_5ValueEEE
counts 10
function 14954543587192099637 _ZN4kiln13NewMapLiteralENS_4SpanINS_5ValueEEE
counts 3 3 0 3 0 3 9 1 11 0 1 11 0 0 36 11 25 1 0 0 1 1 0 1 0 0 1 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 333352549997803941 _ZZN4kiln11LookupSlotsIXadL_ZNS_12_GLOBAL__N_17ValueOrIXadL_ZNS1_9ShapedRowENS_5ValueEEEEES3_S3_S3_S3_EEEENS_5SlotsES4_ENUlS3_S3_E_8__invokeES3_S3_
counts 74 0 74 29 267 45 222 29 0
function 12828547909649207887 _ZN4kiln12_GLOBAL__N_111ShapedAssocENS_5ValueES1_S1_
counts 3 0 3 1 20 2 18 0 1 0 2 0 1 3 0 1 2 0 3 0 3 3 18
function 7268346666434640494 _ZN4kiln6Cursor6RefillEv
counts 4 1 2 0 0 1 0 0 0 2 0 1 1 0 1 0 1 0 0 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 9520613978223635924 _ZN4kiln6Cursor5EnterENS_5ValueE
counts 1 0 1 0 1 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 577327200563575311 _ZN4kiln13NewIndexedSeqERKNS_4TypeENS_5ValueEl
counts 40 0 40
function 10674999689829225615 _ZN4kiln11NewArraySeqENS_4SpanINS_5ValueEEE
counts 5 2 3 3 0 0 3 0 3 3 3
function 11762173022157550693 _ZN4kiln12CopyWithMetaINS_8ArraySeqEEENS_5ValueES2_S2_
counts 1 1 0 0 0
function 14695981039346656037 _ZZN4kiln8SeqSlotsINS_8ArraySeqEEENS_5SlotsEPFNS_5ValueES3_ES5_PFlS3_EENUlS3_E_8__invokeES3_
counts 4
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_13$_18__invokeENS_5ValueE 9
counts 6
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueE 8
counts 12 4 8 0 8
function 333352549997803941 _ZN4kiln7NewListENS_4SpanINS_5ValueEEE
counts 1 0 1 0 1 1 0 1 0
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_110NextOfConsENS_5ValueE
counts 1
function 333352549997803941 _ZN4kiln10CheckPairsENS_4SpanINS_5ValueEEE
counts 3 3 0 0 0 0 0 0 0
function 6866383811275345084 _ZN4kiln3SeqENS_5ValueE
counts 17 15 2 1 14 0 14 14 2 0
target 0 10 _ZZN4kiln12_GLOBAL__N_113ArrayMapSlotsIXadL_ZNS0_10GeneralRowENS_5ValueEEEEENS_5SlotsEPFS2_S2_S2_S2_EENUlS2_E_8__invokeES2_
target 0 4 _ZZN4kiln8SeqSlotsINS_8ArraySeqEEENS_5SlotsEPFNS_5ValueES3_ES5_PFlS3_EENUlS3_E_8__invokeES3_
function 2304717956410672078 _ZN4kiln5FirstENS_5ValueE
counts 47 47 0 1 46 0 46 46 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
target 0 40 _ZZNK4kiln12_GLOBAL__N_13$_0clEvENUlNS_5ValueEE_8__invokeES2_
target 0 6 _ZN4kiln12_GLOBAL__N_13$_18__invokeENS_5ValueE 9
function 516096463097866004 _ZN4kiln4NextENS_5ValueE
counts 45 45 0 0 45 45
target 0 40 _ZZNK4kiln12_GLOBAL__N_13$_0clEvENUlNS_5ValueEE0_8__invokeES2_
target 0 4 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueE 8
target 0 1 _ZN4kiln12_GLOBAL__N_110NextOfConsENS_5ValueE
function 2263643517131698700 _ZN4kiln12_GLOBAL__N_111NextOfOtherENS_5ValueE
counts 2 0 2 0 0 0 0 0 0 0 0 2 0 0 0 0
function 6782416876721472206 _ZN4kiln5CountENS_5ValueE
counts 1 1 0 1 0 0 0 0 0 0 0 0
function 17327935014977839956 _ZN4kiln3NthENS_5ValueEl
counts 100000 100000 0 100000 0 0 0 100000 0 0 0 0 100000 0 0 0 0 0 0 0 0 0 0 0 0 0
function 3822524083257316702 _ZN4kiln12_GLOBAL__N_110NthOfOtherENS_5ValueElS1_
counts 1 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 333352549997803941 _ZN4kiln3KeyENS_5ValueE
counts 40 40 0 40 0 0 0 0 0
function 12825607815555939348 _ZN4kiln5NthOrENS_5ValueElS0_
counts 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 12828547909649207887 _ZN4kiln12_GLOBAL__N_111NthOrSlowlyENS_5ValueElS1_
counts 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 516096463097866004 _ZN4kiln3GetENS_5ValueES0_
counts 74 74 0 0 74 74
target 0 74 _ZZN4kiln11LookupSlotsIXadL_ZNS_12_GLOBAL__N_17ValueOrIXadL_ZNS1_9ShapedRowENS_5ValueEEEEES3_S3_S3_S3_EEEENS_5SlotsES4_ENUlS3_S3_E_8__invokeES3_S3_
function 334379493858363790 _ZN4kiln5AssocENS_5ValueES0_S0_
counts 6 1 5 5 0 0 5 5
target 0 3 _ZN4kiln12_GLOBAL__N_111ShapedAssocENS_5ValueES1_S1_
target 0 2 _ZN4kiln12_GLOBAL__N_112GeneralAssocENS_5ValueES1_S1_
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_110AssocToNilENS_5ValueES1_S1_
counts 1
function 333352549997803941 _ZN4kiln3ValENS_5ValueE
counts 40 40 0 40 0 0 0 0 0
function 334379493858363790 _ZN4kiln4MetaENS_5ValueE
counts 1 1 0 0 1 0 0 1
target 0 1 _ZN4kiln12_GLOBAL__N_111MetaOfPlainENS_5ValueE
function 6782416876721472206 _ZN4kiln8WithMetaENS_5ValueES0_
counts 1 1 0 0 1 1 0 0 0 0 0 1
target 0 1 _ZN4kiln12CopyWithMetaINS_8ArraySeqEEENS_5ValueES2_S2_
function 5882175259186960037 _ZN4kiln7ItemsOfENS_5ValueE
counts 1 1 0 0 0 0 1 0 1 1 0 0 1 0 1 1 0 0 1 1 2 0 2 1 1
function 6781389932860912357 _ZN4kiln20CheckConvertsToArrayENS_5ValueE
counts 1 0 1 1 0 0 1 1 0 0 0 0 0
function 34650103803465333 _ZN4kiln13ItemsForArrayENS_5ValueE
counts 1 1 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 14700504795886534741 _ZN4kiln14ReduceByCursorENS_5ValueES0_S0_
counts 1 1 2 0 2 1 1 0 2 2 0 2 2 0 0 2 0 1 0 0 0 0 0
target 0 2 _ZZN4kiln8ToVectorENS_5ValueEEN3$_08__invokeES0_S0_S0_
function 334379493858363790 _ZN4kiln6ReduceENS_5ValueES0_S0_
counts 1 1 0 0 1 0 1 1
target 0 1 _ZN4kiln14ReduceByCursorENS_5ValueES0_S0_
function 12828547909649207887 _ZN4kiln12_GLOBAL__N_113AddTransitionEPKNS_5ShapeENS_5ValueES3_NS_4SpanIS4_EE
counts 10 0 10 1 9 9 1 1 0 1 0 0 0 0 9 1 8 8 1 7 1 1 0
function 11202239359791684133 _ZN4kiln13ShapeTogglingERKNS_5ShapeENS_5ValueE
counts 2 2 0 0 0 2 0 2 0 1 1 1 0 0 0 0 0 0 0 0 2 0 13 2 11 2 0 0 2 1 14 7 7 7 0 7 0 0 0 0 8 2 13 0 2 0 2 2 0
function 577327200563575311 _ZN4kiln5OrderC2ENS_5ValueE
counts 2 0 2
function 5021864938830993990 _ZN4kiln10SortValuesEPNS_5ValueEmNS_5OrderENS_10KnownOrderES0_
counts 1 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 1 0 0 1 0 1 0 1 1 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
target 0 1 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueES2_S2_ 2
function 11326885568504954831 _ZN4kiln16SortCollectionByENS_5ValueEbS0_lS0_
counts 1 0 1 0 0 1 0 0 1 0 1 0 0 0 1
function 12031972283074977523 _ZZN4kiln16SortCollectionByENS_5ValueEbS0_lS0_ENK3$_0clEPS0_m
counts 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1
function 14889720292073583084 _ZN4kiln12_GLOBAL__N_13$_28__invokeENS_5ValueES2_S2_ 2
counts 1 1 0 1 1 0 1 1 0 0 0 1
target 0 1 _Z25clojure.core/str[invoke1]
target 1 1 _Z25clojure.core/str[invoke1]
function 6781389932860912357 _ZN4kiln9NewVectorENS_4SpanINS_5ValueEEE
counts 2 0 2 2 0 2 0 0 2 0 2 2 1
function 577327200563575311 _ZN4kiln12_GLOBAL__N_111MetaOfPlainENS_5ValueE
counts 1 1 0
function 577327200563575311 _ZN4kiln11NewMapEntryENS_5ValueES0_
counts 40 2 38
function 2047481742229476244 _ZN4kiln8ToVectorENS_5ValueE
counts 1 1 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 1 0 0 1 0 0 0 0 1 0 0 1 1
target 0 1 _ZZNK4kiln12_GLOBAL__N_13$_0clEvENUlNS_5ValueEE1_8__invokeES2_ 4
function 516096463097866004 _ZZN4kiln8ToVectorENS_5ValueEEN3$_08__invokeES0_S0_S0_
counts 2 2 0 0 2 2
target 0 2 _ZN4kiln12_GLOBAL__N_14PushENS_5ValueES1_
function 1499249710902267109 _ZN4kiln10VectorTrie9RenewTailElPKv
counts 1 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0
function 17330875109071108495 _ZN4kiln18NewTransientVectorENS_5ValueE
counts 1 1 0 0 1 0 0 1 0 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 14019320393062101356 _ZN4kiln12_GLOBAL__N_14PushENS_5ValueES1_
counts 2 2 0 0 2 0 2 0 2 0 0 0 0 2 0 0 0 1 1 1 0 0 2 0
function 8787936219714522414 _ZZNK4kiln12_GLOBAL__N_13$_0clEvENUlNS_5ValueEE1_8__invokeES2_ 4
counts 1 1 0 0 1 0 1 0 1 0 0 0 1 0 0 0 0 1 0 0 0 0
function 12514958776568850276 _ZN4kiln11EquivSlowlyENS_5ValueES0_
counts 11 10 1 10 0 0 10 10 0 0 10 0 10 0 10 9 1 9 0 0 1 0 0 0 1 0 1 0 0 1
target 0 9 _ZN4kiln12_GLOBAL__N_112SymbolEqualsENS_5ValueES1_
function 1196490585227729708 _ZN4kiln12_GLOBAL__N_115EquivOfAnyTypesENS_5ValueES1_
counts 2 0 2 0 0 1 1 0 1 1 0 1 0 0 1 0 1 0 0 0 1 0 1 0 0 1 0 0
function 10672059595735957076 _ZN4kiln8HashCodeENS_5ValueE
counts 2 0 2 0 2 2 0 2 0 0
function 17806730261140553487 _ZN4kiln7CompareENS_5ValueES0_
counts 1 0 1 0 1 1 0 1 0 1 0 0 1 1 0 0 0 0 0
function 9955943524907720852 _ZN4kiln11MakeLiteralERNS_7LiteralE
counts 32 0 32 32 0 2 30 0 32 32 32 0 104 84 5 99 5 0 32 156 0 0 0 0 0 0
target 0 27 _ZN4kiln14BuildShapedMapENS_4SpanINS_5ValueEEE
target 0 3 _ZN4kiln13NewMapLiteralENS_4SpanINS_5ValueEEE
target 0 1 _ZN4kiln9NewVectorENS_4SpanINS_5ValueEEE
target 0 1 _ZN4kiln7NewListENS_4SpanINS_5ValueEEE
function 10674999689829225615 _ZN4kiln12StartRuntimeEv
counts 1 1 0 1 0 1 0 0 1 0 0
function 15566892231501808340 _ZN4kiln12_GLOBAL__N_117OnCollectionEventE12GC_EventType
counts 10 8 1 1 1 7
function 577327200563575311 _ZN4kiln12_GLOBAL__N_112CurrentStackEv
counts 1 1 0
function 333352549997803941 _ZN4kiln12_GLOBAL__N_113AddStaticDataEP12dl_phdr_infomPv
counts 2 0 2 5 11 3 2 2 14
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_112SetUpContextERKNS0_5StackE
counts 1 1 0 0 1
function 11762173022157550693 _ZN4kiln10SweepStackEm
counts 6 1 5 0 1
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_119ClearBasicRegistersEv
counts 1
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_122ClearExtendedRegistersEv
counts 1
function 11762173022157550693 _ZN4kiln19AllocatePointerFreeEm
counts 1 0 1 0 1
function 11326885568504954831 _ZN4kiln14AllocateSlowlyEm
counts 30 0 30 3 27 0 3 0 27 27 0 0 0 0 27
function 14695981039346656037 _ZN4kiln14OpenCellSupplyEv
counts 1
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_19AddSupplyEPv
counts 1
function 11763199966018110542 _ZN4kiln11SupplyCellsEm
counts 28 16 12 12
target 0 4 _ZN4kiln12_GLOBAL__N_18CutPieceILm2EEEPvRNS0_5UncutE
target 0 3 _ZN4kiln12_GLOBAL__N_18CutPieceILm3EEEPvRNS0_5UncutE
target 0 2 _ZN4kiln12_GLOBAL__N_18CutPieceILm20EEEPvRNS0_5UncutE
target 0 2 _ZN4kiln12_GLOBAL__N_18CutPieceILm4EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm1EEEPvRNS0_5UncutE
function 6924468208782191070 _ZN4kiln12_GLOBAL__N_112AskCollectorERNS0_5UncutEm
counts 16 2 14 14 15 1 1 14
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm16EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm3EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm4EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm7EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm13EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm15EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm1EEEPvRNS0_5UncutE
target 0 1 _ZN4kiln12_GLOBAL__N_18CutPieceILm6EEEPvRNS0_5UncutE
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm1EEEPvRNS0_5UncutE
counts 2 0 2 2 126
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm2EEEPvRNS0_5UncutE
counts 5 0 5 5 155
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm3EEEPvRNS0_5UncutE
counts 4 0 4 4 84
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm4EEEPvRNS0_5UncutE
counts 3 0 3 3 45
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm5EEEPvRNS0_5UncutE
counts 1 0 1 1 12
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm6EEEPvRNS0_5UncutE
counts 1 0 1 1 10
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm7EEEPvRNS0_5UncutE
counts 1 0 1 1 9
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm8EEEPvRNS0_5UncutE
counts 1 0 1 1 7
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm9EEEPvRNS0_5UncutE
counts 1 0 1 1 7
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm13EEEPvRNS0_5UncutE
counts 1 0 1 1 4
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm15EEEPvRNS0_5UncutE
counts 1 0 1 1 4
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm16EEEPvRNS0_5UncutE
counts 1 0 1 1 3
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm19EEEPvRNS0_5UncutE
counts 1 0 1 1 3
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_18CutPieceILm20EEEPvRNS0_5UncutE
counts 3 0 3 3 9
function 333352549997803941 _ZN4kiln16MarkCellSuppliesEv
counts 1 0 1 1 0 12 13 1 24
function 11762173022157550693 _ZN4kiln8IsNumberENS_5ValueE
counts 1 1 0 0 0
function 14695981039346656037 _ZN4kiln9PrintTextENS_5ValueES0_
counts 2
function 14695981039346656037 _ZN4kiln10WriteAsciiENS_5ValueESt17basic_string_viewIcSt11char_traitsIcEE
counts 1
function 4674472173080299629 _ZN4kiln12PrintPlainlyENS_5ValueES0_
counts 2 0 2 2 0 0 0 0 0 2 2 0 0 0 0 0 0 2 2 0 0 0 0 0 0 0 0
function 9334274627001093773 _ZN4kiln10PrintValueENS_5ValueES0_
counts 2 2 0 0 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 519036557191134543 _ZN4kiln9RaceGuard12ShutOutMakerEv
counts 21 21 0 0 0 0 0
function 519036557191134543 _ZN4kiln11ReadSettingEPKcmmm
counts 5 5 0 0 0 0 0
function 14161901134826960079 _ZN4kiln8LoadTurnC2ERNS_12LoadProgressESt17basic_string_viewIcSt11char_traitsIcEE
counts 2 1 1 0 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2 0 2 0 0 0 2 0
function 577327200563575311 _ZN4kiln8LoadTurnD2Ev
counts 2 2 0
function 11891235093844984165 _ZN4kiln14NamespaceNamedENS_5ValueE
counts 12 12 0 12 0 1 11 9 3 0 9 0 0 0 9 9 0 2 1 1 2
function 11762173022157550693 _ZN4kiln13CoreNamespaceEv
counts 1 1 0 0 1
function 11762173022157550693 _ZZN4kiln13CoreNamespaceEvENK3$_0clEv
counts 1 1 0 0 1
function 11762173022157550693 _ZN4kiln15CreateNamespaceENS_5ValueE
counts 10 10 0 10 0
function 577327200563575311 _ZN4kiln8ValidateEPKNS_14ReferenceStateENS_5ValueE
counts 68 68 0
function 6011929592819115702 _ZN4kiln13NotifyWatchesEPKNS_14ReferenceStateENS_5ValueES3_S3_
counts 14 14 0 0 0 0 0 0 0 0 0 0
function 574387106470306772 _ZN4kiln16RunTopLevelFormsEPKcS1_PFvvE
counts 10 10
target 0 1 _ZZN3clj16load$app$$serverEvEN3$_08__invokeEv
target 0 1 _ZZN3clj27load$clojure$dcore$dnumbersEvEN3$_08__invokeEv
target 0 1 _ZZN3clj24load$clojure$dcore$dvarsEvEN3$_08__invokeEv
target 0 1 _ZZN3clj32load$clojure$dcore$dmultimethodsEvEN3$_08__invokeEv
target 0 1 _ZZN3clj24load$clojure$dcore$dtextEvEN3$_08__invokeEv
target 0 1 _ZZN3clj28load$clojure$dcore$dprintingEvEN3$_08__invokeEv
target 0 1 _ZZN3clj27load$clojure$dcore$dreadingEvEN3$_08__invokeEv
target 0 1 _ZZN3clj30load$clojure$dcore$dnamespacesEvEN3$_08__invokeEv
function 577327200563575311 _ZN4kiln9LoadIfDueERNS_12LoadProgressEPKcS3_PFvvE
counts 2 2 0
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_13$_68__invokeENS_5ValueES2_ 4
counts 1 0 1 1 0
function 11763199966018110542 _ZN4kiln6RootOfERNS_3VarE
counts 2 2 0 0
function 577327200563575311 _ZN4kiln10DefineRootERNS_3VarENS_5ValueE
counts 14 14 0
function 13893798203442569253 _ZN4kiln10DefineMetaERNS_3VarENS_5ValueE
counts 22 22 0 0 22 0 0 22 0 1 21 0 1 22 0 0 22
function 13893798203442569253 _ZN4kiln12_GLOBAL__N_113TakeFlagsFromERNS_3VarENS_5ValueE
counts 22 1 21 0 1 0 22 0 0 1 21 0 1 0 22 0 0
function 9591704939233326366 _ZN4kiln16PushBindingPairsENS_4SpanINS_5ValueEEE
counts 12 1 11 12 0 6 6 0 12 1 11 54 0 54 0 0 54 0 0 0 0 54 0 0 15 39 1 53 12 42 0 151 38 471 113 358 0 38 11 140
function 11968291823328763877 _ZN4kiln12PushBindingsENS_5ValueE
counts 10 0 10 30 10 0 30 30 0 1 29 10 20 20 40 10 30 0 10 10 0 1 9 0 10 10 0 10 30
function 577327200563575311 _ZN4kiln11PopBindingsEv
counts 10 0 10
function 519036557191134543 _ZN4kiln9WriteTextENS_5ValueENS_8TextViewE
counts 2 2 0 0 0 0 0
function 333352549997803941 _ZN4kiln11StreamPrintENS_5ValueES0_
counts 2 0 2 0 0 0 2 0 0
function 577327200563575311 _ZN4kiln10StreamLock9LockMutexERNS_6StreamE
counts 21 0 21
function 16168872112261607413 _ZN4kiln13WriteDirectlyENS_5ValueENS_8TextViewENS_9WriteFormE
counts 5 0 5 0 0 0 5 0 0 0 0 0 5 0 0 0 5 0 0 0 5 0 5
target 1 4 _ZN4kiln13WriteBufferedIXadL_ZNS_12_GLOBAL__N_112DrainEncodedERNS_6StreamEEEEEvS3_NS_8TextViewE
target 1 1 _ZN4kiln12_GLOBAL__N_113WriteStandardERNS_6StreamENS_8TextViewE
function 577327200563575311 _ZN4kiln10WriteUnitsENS_5ValueENS_8TextViewENS_9WriteFormE
counts 5 0 5
function 10903105200655377710 _ZN4kiln12_GLOBAL__N_111FlushIfOpenERNS_6StreamE
counts 16 0 16 0 0 0 16 0 0 0 0 0 16 10 6 6 0 0 6 10 0 10 0 16
target 0 6 _ZN4kiln12_GLOBAL__N_112DrainEncodedERNS_6StreamE
function 11326885568504954831 _ZN4kiln11StreamFlushENS_5ValueE
counts 4 0 4 0 0 0 4 0 0 4 0 0 0 0 0
function 577327200563575311 _ZN4kiln9NewSymbolENS_5ValueES0_
counts 12 2 10
function 13893798203442569253 _ZN4kiln12_GLOBAL__N_110HashSymbolENS_5ValueES1_
counts 24 24 0 24 0 24 0 113 0 89 24 6 18 6 0 20 4
function 10674999689829225615 _ZN4kiln12_GLOBAL__N_112SymbolEqualsENS_5ValueES1_
counts 9 9 0 9 0 9 0 0 9 9 0
function 14214424811572652788 _ZN4kiln12_GLOBAL__N_113LookUpKeywordENS_5ValueES1_i
counts 11 10 1 0 11 12 1 0 10 2 0 10 8 2 2 0 8 0
function 6781389932860912357 _ZN4kiln12_GLOBAL__N_117AddStaticKeywordsEv
counts 1 0 1 1 0 1 466 0 0 0 0 0 0
function 14695981039346656037 _ZN4kiln12_GLOBAL__N_13$_68__invokeENS_5ValueE 3
counts 1192
function 519036557191134543 _ZN4kiln12_GLOBAL__N_13$_78__invokeENS_5ValueES2_ 2
counts 244 0 244 0 0 0 0
function 11762173022157550693 _ZN4kiln13InternKeywordENS_5ValueES0_
counts 11 1 10 0 1
function 14695981039346656037 _ZN4kiln14SymbolFromTextENS_5ValueE
counts 12
function 6010973017702761357 _ZN4kiln12_GLOBAL__N_112SplitAndMakeENS_5ValueEPFS1_S1_S1_E
counts 22 22 0 22 0 19 3 0 3 19 3
target 0 12 _ZN4kiln9NewSymbolENS_5ValueES0_
target 0 7 _ZN4kiln13InternKeywordENS_5ValueES0_
target 1 3 _ZN4kiln13InternKeywordENS_5ValueES0_
function 14695981039346656037 _ZN4kiln15KeywordFromTextENS_5ValueE
counts 10
function 6781389932860912357 _ZN4kiln14StringHashCodeENS_5ValueE
counts 4 4 0 4 0 0 0 0 0 0 4 4 20
function 10674999689829225615 _ZN4kiln9SubstringENS_5ValueEll
counts 6 6 0 6 0 0 6 0 6 0 6
function 14161901134826960079 _ZN4kiln12CopyToStringENS_8TextViewE
counts 40 40 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 40 40 0 2 38 0 40
function 17806730261140553487 _ZN4kiln14CompareStringsENS_5ValueES0_
counts 1 1 0 1 0 1 0 1 0 0 1 0 1 1 1 1 0 1 0
function 10674999689829225615 _ZN4kiln12StringsEqualENS_5ValueES0_
counts 21 21 0 21 0 0 21 33 0 12 21
function 16148736956384308420 _ZN4kiln8ToStringENS_5ValueE
counts 2 2 0 0 2 0 2 0 2 2 0 2 0 0 0 2 0 2
function 17330875109071108495 _ZN4kiln11TextBuilder10AppendLongEl
counts 2 1 1 0 1 0 1 1 2 0 2 0 2 0 2 0 1 1 0 3 1 1 0 0 2 0 2
function 10551316062559456783 _ZN4kiln11TextBuilder11AppendValueENS_5ValueE
counts 2 0 2 0 0 0 0 0 0 0 0 0 2 0 0 0 0 0 0 0 0 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 12828547909649207887 _ZNK4kiln8TextView16CopyToOtherWidthEPv
counts 4 4 0 1 3 1 0 0 1 0 3 0 3 0 0 0 0 0 0 0 0 0 0
function 14161901134826960079 _ZNK4kiln8TextView4FindES0_l
counts 22 0 22 22 0 22 0 19 3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 8335175239777974563 _ZN4kiln11TextBuilder10AppendUtf8ESt17basic_string_viewIcSt11char_traitsIcEE
counts 2 2 0 0 8 0 8 0 8 0 8 6 2 2 0 0 0 0 0 0 0 0 0 0 2 0 2 2 0 0 0 0 0 0 0 0 0 0 0
function 7629371997129118425 _ZN4kiln9NewStringESt17basic_string_viewIcSt11char_traitsIcEE
counts 32 31 1 0 107 0 107 0 107 0 107 76 31 16 5 2 9 0 5 0 7 0 16 32 0
function 13893798203442569253 _ZN4kiln10EncodeUtf8ENS_8TextViewEPc
counts 1 0 1 0 13 0 0 13 0 0 0 0 0 0 0 12 1
function 14695981039346656037 _ZN4kiln10MakeSymbolESt17basic_string_viewIcSt11char_traitsIcEE
counts 12
function 14695981039346656037 _ZN4kiln11MakeKeywordESt17basic_string_viewIcSt11char_traitsIcEE
counts 10
function 333352549997803941 _ZN4kiln15TypeOfImmediateENS_5ValueE
counts 3 1 2 2 0 0 0 0 0
function 10674999689829225615 _ZN4kiln7ClassOfENS_5ValueE
counts 2 0 2 2 0 0 0 0 0 0 0
function 10373500132433753510 _ZN4kiln9IsSubtypeEPKNS_4TypeES2_
counts 6 2 4 3 1 0 2 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0
function 11762173022157550693 _ZN4kiln12_GLOBAL__N_112HasSupertypeEPKNS_4TypeES3_
counts 2 0 2 0 0
function 13893798203442569253 _ZN4kiln12_GLOBAL__N_116SearchSupertypesEPKNS_4TypeES3_
counts 10 10 0 10 0 0 10 0 20 17 3 3 5 0 8 10 10
function 11326885568504954831 _ZN4kiln10IsInstanceENS_5ValueERKNS_4TypeE
counts 4 4 0 3 1 0 1 0 0 0 0 0 0 0 0
function 6781389932860912357 _ZN4kiln9CheckCastENS_5ValueERKNS_4TypeE
counts 4 1 3 3 0 0 0 0 0 0 0 3 0
function 333352549997803941 _ZN4kiln12IdentityHashENS_5ValueE
counts 2 2 0 0 2 0 0 0 2
function 1595902442731855661 _ZN4kiln9WeakTable6InternENS_5ValueE
counts 468 468 1 467 244 467 0 244 0 244 1 467 466 1 468 468 239
target 0 468 _ZN4kiln12_GLOBAL__N_13$_68__invokeENS_5ValueE 3
target 1 244 _ZN4kiln12_GLOBAL__N_13$_78__invokeENS_5ValueES2_ 2
target 2 468 _ZN4kiln12_GLOBAL__N_13$_68__invokeENS_5ValueE 3
function 12503907830070715012 _ZN4kiln9WeakTable8MakeRoomEv
counts 2 2 0 1 1 0 1 1 511 0 1 1 0 0 1 0 0 0 1 0 0 1 1 256 256 256 256 40 1 511
target 0 256 _ZN4kiln12_GLOBAL__N_13$_68__invokeENS_5ValueE 3
function 11762173022157550693 _ZN4kiln9WeakTable14HideFromMarkerEv
counts 1 0 1 1 0
function 11326885568504954831 _ZN4kiln9WeakTable14RemoveUnmarkedEv
counts 1 0 1 0 1 1 0 467 557 467 0 0 0 1 1023
line 1 app/server.clj:10
line 1 app/server.clj:11
line 2 app/server.clj:13
line 100000 app/server.clj:5
line 1 app/server.clj:8
line 50000 arithmetic.clj:33
line 50001 arithmetic.clj:34
line 2 extensions.clj:82
line 1 printing.clj:62
line 1 printing.clj:67
line 1 printing.clj:73
line 2 printing.clj:92
line 1 text.clj:59
line 2 text.clj:8
end 13132697868266809690
