// The functions of java.lang.StrictMath, which is specified to give the very bits that the
// algorithms of fdlibm give. So the coefficients, the thresholds and the order of every operation
// here are fixed.
#pragma once

namespace kiln {

double StrictExp(double x);
double StrictExpm1(double x);
double StrictLog(double x);
double StrictLog10(double x);
double StrictLog1p(double x);
double StrictSinh(double x);
double StrictCosh(double x);
double StrictTanh(double x);

double StrictPow(double base, double exponent);
double StrictCbrt(double x);
double StrictHypot(double x, double y);

double StrictSin(double x);
double StrictCos(double x);
double StrictTan(double x);
double StrictAsin(double x);
double StrictAcos(double x);
double StrictAtan(double x);
double StrictAtan2(double y, double x);

}  // namespace kiln
