#pragma once

#include "core/unit/body.h"

#include <stop_token>

namespace defilade {

/// Walks one unit along a route as a run would, halts and all, with nobody else about.
class March {
public:
    struct Sample {
        double metres = 0;
        double seconds = 0;     ///< Since it set out.
        double temperature = 0; ///< Of its body, in °C.
        double litres = 0;
    };

    /// It sets out `setsOut` seconds into the run, along a route that is `metres` long. `scenario` and `unit`
    /// must outlive it.
    March(const Scenario& scenario, const Unit& unit, Point from, double setsOut, double metres,
          const Tiredness& state);

    /// One stride towards `target`, after any rest that it needs.
    void step(Point target, std::optional<Point> beyond);
    void wait(double seconds);

    /// From now on it goes as that command would have it go.
    void obey(const Command& command);

    /// From now on it takes that many times as long as it would alone.
    void waitForGroup(double slowness) { slowness_ = slowness; }

    const Body& body() const { return body_; }
    double seconds() const { return seconds_; }
    double moving() const { return moving_; }
    double halted() const { return halted_; } ///< Not counting waits.
    int halts() const { return halts_; }
    double litres() const { return body_.tiredness.strain.litres - samples_.front().litres; }

    /// One for each minute or so.
    const std::vector<Sample>& samples() const { return samples_; }

    /// False if the air was ever hotter or damper than ISO 7933 was validated for.
    bool withinStandard() const { return withinStandard_; }

private:
    void pass(const Tiredness::Effort& effort);

    const Scenario* scenario_;
    const Unit* unit_;
    double setsOut_;
    double metres_;
    Body body_;
    bool searching_ = false;
    double slowness_ = 1;
    double seconds_ = 0;
    double moving_ = 0;
    double halted_ = 0;
    int halts_ = 0;
    bool withinStandard_ = true;
    std::vector<Sample> samples_;
};

/// What a march along a whole route would do to a unit.
struct MarchForecast {
    std::vector<March::Sample> samples;
    int halts = 0;
    double halted = 0;
    bool withinStandard = true;

    /// `route` must not be empty. Throws Cancelled.
    static MarchForecast of(const Scenario& scenario, const Unit& unit, const Polyline& route, double setsOut,
                            const Tiredness& state, double slowness, const std::stop_token& stop);
};

inline constexpr std::string_view notMedicalAdvice =
    "Body temperature and water are estimates for training, and are not medical advice.";

} // namespace defilade
