/* Every mix of classes in an aggregate (System V AMD64 ABI 3.2.3), with registers to spare,
   with one of each class left, and with none. */
typedef struct { float a; } Float;
typedef struct { float a, b; } TwoFloats;
typedef struct { float a[3]; } ThreeFloats;
typedef struct { struct { float x, y; } a[2]; } NestedFloats;
typedef struct { double a, b; } TwoDoubles;
typedef struct { float a; double b; } FloatDouble;
typedef struct { float a; int b; } FloatInt;
typedef struct { long a, b; } TwoLongs;
typedef struct { char a; double b; } CharDouble;
typedef struct { double a; short b; } DoubleShort;
typedef struct { int a; float b[2]; } Straddling;
typedef struct { float a; struct { float x; int y; } b; } NestedStraddling;
typedef struct { int a : 5; unsigned : 9, b : 11; float c; double d; } BitFields;
typedef struct { double a[3]; } ThreeDoubles;
typedef struct { long double a; } Extended;
typedef struct { char a; long double b; } CharExtended;
typedef union { double a; long b; } DoubleOrLong;
typedef union { float a[2]; double b; } FloatsOrDouble;
typedef union { double a[2]; int b; } DoublesOrInt;
typedef union { long double a, b; } ExtendedOrExtended;
typedef union { long double a; int b; } ExtendedOrInt;
typedef union { long double a; double b[2]; } ExtendedOrDoubles;
typedef union { long double a; long b[2]; } ExtendedOrLongs;

/* Each type, with a member at its start and one at its end; they may be the same. */
#define EACH_VARIADIC_TYPE(apply) \
    apply(Float, a, a) apply(TwoFloats, a, b) apply(ThreeFloats, a[0], a[2]) \
    apply(NestedFloats, a[0].x, a[1].y) apply(TwoDoubles, a, b) apply(FloatDouble, a, b) \
    apply(FloatInt, a, b) apply(TwoLongs, a, b) apply(CharDouble, a, b) apply(DoubleShort, a, b) \
    apply(Straddling, b[0], b[1]) apply(NestedStraddling, b.x, b.y) apply(BitFields, b, d) \
    apply(ThreeDoubles, a[0], a[2]) apply(Extended, a, a) apply(CharExtended, a, b) \
    apply(DoubleOrLong, a, a) apply(FloatsOrDouble, a[0], a[1]) apply(DoublesOrInt, a[0], a[1]) \
    apply(ExtendedOrExtended, a, a) apply(ExtendedOrInt, a, a) apply(ExtendedOrDoubles, a, a)

/* gcc 12 at -O2 reads the last type from the register save area with an aligned load, which
   can fault, so that one is never passed through an ellipsis. */
#define EACH_TYPE(apply) EACH_VARIADIC_TYPE(apply) apply(ExtendedOrLongs, a, a)

/* Each function returns `value` with its last member raised, and leaves a digest of the
   other arguments in `others`. */
extern double others;
#define ROOMY(type) type roomy##type(type value, int whole, double real)
#define CROWDED(type) \
    type crowded##type(int a, int b, int c, int d, int e, double p, double q, double r, double s, \
                       double t, double u, double v, type value, int whole, double real, type spilled)
#define VARIADIC(type) type variadic##type(int count, ...)
#define DECLARE(type, first, last) ROOMY(type); CROWDED(type);
#define DECLARE_VARIADIC(type, first, last) VARIADIC(type);
EACH_TYPE(DECLARE)
EACH_VARIADIC_TYPE(DECLARE_VARIADIC)
