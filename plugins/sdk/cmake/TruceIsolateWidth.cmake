# Joins the objects of one vector width into one, whose inline code no other object can reach.
#
# The linker keeps a single copy of each inline function and template instance. If that were the
# AVX copy, plain code would crash on a processor without AVX. So this renames every such function,
# and the constants and vtables that could point to one. Writable variables keep their names, and
# so stay shared.
execute_process(COMMAND ${LD} -r ${INPUTS} -o ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${NM} --defined-only --format=sysv ${OUTPUT}
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)

# A row is name|value|class|type|size|line|section. The classes are weak, unique and group name.
string(REGEX MATCHALL "[^\n|]+\\|[^\n|]*\\| *[WVun] *\\|[^\n]*\\|\\.(text|rodata|data\\.rel\\.ro|group)"
  rows "${table}")
list(TRANSFORM rows REPLACE "^([^ |]+).*" "\\1 \\1.bits${BITS}\n")
list(REMOVE_DUPLICATES rows)
file(WRITE ${OUTPUT}.renames "# old new\n" ${rows})
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${OUTPUT}.renames ${OUTPUT}
  COMMAND_ERROR_IS_FATAL ANY)
