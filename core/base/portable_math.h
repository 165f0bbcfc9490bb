#pragma once

// The C library picks its exp and sin by processor, and the variants differ in the last bit, which is enough
// to make a replay fail to verify on another machine. These use only operations that IEEE 754 rounds exactly.
namespace defilade::portable {

/// For |x| below 700.
double exp(double x);

/// For x above 0.
double log(double x);

double sinDegrees(double degrees);
double cosDegrees(double degrees);

} // namespace defilade::portable
