#pragma once

#include "core/base/clock.h"

#include <cstdint>
#include <optional>
#include <string>

// Heat and tiredness, as the author set them. Each field's unit, range and meaning are in
// body_parameters.cpp.
namespace defilade {

enum class TemperatureScale { Fahrenheit, Celsius };

constexpr double celsiusOf(double fahrenheit) {
    return (fahrenheit - 32) / 1.8;
}
constexpr double fahrenheitOf(double celsius) {
    return celsius * 1.8 + 32;
}

/// As in "88.2 °F".
std::string formatTemperature(double fahrenheit, TemperatureScale scale);

/// In °F. It reads 31 °C or 88F, and a bare number as being on `scale`.
std::optional<double> parseTemperature(std::string_view text, TemperatureScale scale);

/// The wet-bulb globe temperature by the Australian Bureau of Meteorology's approximation, which assumes
/// moderately strong sun and light wind. Temperatures are in °F, and `humidity` is in per cent.
double estimateWbgt(double temperature, double humidity);

enum class HeatFlag : std::uint8_t { White, Green, Yellow, Red, Black };

HeatFlag flagFor(double wbgt);

struct Air {
    double celsius = 20;
    double vapour = 1; ///< Its pressure, in kPa.
};

/// The heat of the air, and what it does to judgement. Temperatures are in °F.
struct Heat {
    double temperature = 68;
    std::optional<double> low;
    double humidity = 50;
    std::optional<double> wbgt;
    std::optional<double> changeAt;
    double laterWbgt = 90;
    TemperatureScale scale = TemperatureScale::Fahrenheit;

    double hotFrom = 87.4;
    double armour = 10;
    double mildMean = 3;
    double mildDeviation = 0.6;
    double hotMean = 2.83;
    double hotDeviation = 0.8;
    double bracket = 30;
    double reference = 195;
    double reach = 60;
    double mildCharge = 100;
    double hotCharge = 1;

    bool operator==(const Heat&) const = default;

    // Each is for that many seconds after the `start` of a run.

    double wbgtAt(const ClockTime& start, double seconds, bool armoured) const;

    /// Where a WBGT is given, it is the air that would have that WBGT at its humidity.
    Air airAt(const ClockTime& start, double seconds) const;
};

enum class HeatModel : std::uint8_t {
    Off,
    On,     ///< The outer charges fade within a reach, and are for each metre.
    Thesis, ///< They cover the whole map, and are for each cell entered. Cells count by their centres.
};

/// How a person tires. Tiredness runs from 0 to 1.
struct Stamina {
    bool tires = true;
    double start = 0;
    double rate = 1.2;
    double normalSpeed = 1.45;
    double hardSpeed = 2.5;
    double restAt = 0.8;
    double resumeAt = 0.3;
    double slowest = 0.6;
    double march = 3000;
    double halt = 600;
    double day = 16 * 3600;
    double sleep = 8 * 3600;
    double mass = 75;
    double load = 0;

    bool operator==(const Stamina&) const = default;
};

} // namespace defilade
