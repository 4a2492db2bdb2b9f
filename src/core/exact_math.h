// Elementary functions from + - * / alone. The C library's give different last bits on different CPUs.
#ifndef WGSIM_EXACT_MATH_H
#define WGSIM_EXACT_MATH_H

double exact_exp(double x);
double exact_log(double x);
double exact_pow(double base, double exponent);
double exact_sin(double x);
double exact_cos(double x);
double exact_atan2(double y, double x);

#endif
