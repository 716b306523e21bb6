/* Lets clang-cl use MinGW's headers, as Microsoft's are not free. It comes before each file. */

/* Without __GNUC__ they would define __attribute__ as nothing, which breaks clang's intrinsics. The
 * library must not see it, as clang-cl does not define it. */
#define __GNUC__ 12
#define __GNUC_MINOR__ 0
#include <_mingw.h>
#undef __GNUC__
#undef __GNUC_MINOR__

/* clang's intrin.h declares Microsoft's _setjmp, which is not MinGW's. */
#define _INC_SETJMP
typedef void *jmp_buf[1];

/* Their inline functions are in x86 assembly, even for Arm. */
#define __CRT__NO_INLINE
int __fp_unordered_compare(long double a, long double b);
