// The parameters of heat and tiredness.
#include "core/scenario/describe.h"

namespace defilade {
namespace {

using namespace describe;

Description degrees(const std::string& key, std::string label, std::string help) {
    return shownAs(Description::Look::Temperature,
                   number("heat." + key, std::move(label), "°F", -58, 158, std::move(help)));
}

Parameter<Scenario> inCelsius(const Parameter<Scenario>& original) {
    Parameter<Scenario> twin = original;
    twin.key.back() = 'c';
    twin.unit = "°C";
    twin.help = "The same as `" + original.key + "`, in °C.";
    twin.lowest = -50;
    twin.highest = 70;
    twin.look = Description::Look::Plain;
    twin.alias = true;
    const auto converted = [](const Value& value, double (*convert)(double)) {
        return std::holds_alternative<double>(value) ? Value(convert(std::get<double>(value))) : value;
    };
    twin.get = [=](const Scenario& scenario) { return converted(original.get(scenario), celsiusOf); };
    twin.set = [=](Scenario& scenario, const Value& value) {
        original.set(scenario, converted(value, fahrenheitOf));
    };
    return twin;
}

Parameter<Scenario> figure(const std::string& key, std::string label, std::string unit, double Heat::* member,
                           std::string help, double lowest = 0) {
    return parameter(
        number("heat.model." + key, std::move(label), std::move(unit), lowest, 10'000, std::move(help)),
        &Scenario::heat, member);
}

} // namespace

Parameters<Scenario> heatParameters() {
    const auto air =
        parameter(degrees("temperature_f", "Temperature",
                          "Of the air; with a low, at 15:00. It is used only if no WBGT is given."),
                  &Scenario::heat, &Heat::temperature);
    const auto low =
        parameter(orElse("The same all day",
                         degrees("low_f", "Night's low",
                                 "The temperature at 05:00. Between the two it follows the time of day.")),
                  &Scenario::heat, &Heat::low);
    const auto wbgt = parameter(
        orElse("Estimated",
               degrees("wbgt_f", "Heat (WBGT)",
                       "The wet-bulb globe temperature. With none, it is estimated from temperature and "
                       "humidity by the Australian Bureau of Meteorology's formula.")),
        &Scenario::heat, &Heat::wbgt);
    const auto later =
        parameter(degrees("later_wbgt_f", "WBGT then", "The WBGT from the time of the change."),
                  &Scenario::heat, &Heat::laterWbgt);
    return {
        parameter(choice("heat.scale", "Degrees", {"fahrenheit", "celsius"},
                         "How the editor and events show temperatures."),
                  &Scenario::heat, &Heat::scale),
        air,
        inCelsius(air),
        low,
        inCelsius(low),
        parameter(number("heat.humidity", "Humidity", "%", 0, 100,
                         "Relative humidity, at that temperature or that WBGT."),
                  &Scenario::heat, &Heat::humidity),
        wbgt,
        inCelsius(wbgt),
        parameter(orElse("Never", shownAs(Description::Look::Moment,
                                          number("heat.change_at", "It changes at", "s", 0, longestTime,
                                                 "When the WBGT becomes the later one."))),
                  &Scenario::heat, &Heat::changeAt),
        later,
        inCelsius(later),
        parameter(
            degrees("model.hot_from_f", "Hot from", "The WBGT from which a unit judges as in the heat."),
            &Scenario::heat, &Heat::hotFrom),
        figure("armour_f", "Armour adds", "°F", &Heat::armour, "To the WBGT that its wearer feels."),
        figure("mild_mean", "Mild: mean", "", &Heat::mildMean, "Of the accuracy that is drawn."),
        figure("mild_sd", "Mild: deviation", "", &Heat::mildDeviation,
               "Of that accuracy. Each of the twelve brackets is half of this wide.", 0.001),
        figure("hot_mean", "Hot: mean", "", &Heat::hotMean, "Of the accuracy that is drawn."),
        figure("hot_sd", "Hot: deviation", "", &Heat::hotDeviation, "Of that accuracy."),
        figure("bracket", "Each bracket", "m", &Heat::bracket,
               "The stand-off that each bracket of accuracy adds.", 0.01),
        figure("reference", "For a radius of", "m", &Heat::reference,
               "These distances are for a danger area of this radius, and are scaled for others.", 1),
        figure("reach", "Reach", "m", &Heat::reach,
               "The outer charges fade to nothing this far beyond the chosen stand-off."),
        figure("mild_charge", "Mild: charge", "", &Heat::mildCharge,
               "For each 10 m within 300 m of the danger, in tenths of a metre. It falls to 22.5% at 500 m."),
        figure("hot_charge", "Hot: charge", "", &Heat::hotCharge,
               "For each 10 m, in tenths of a metre for each 10 m of distance from the danger."),
    };
}

Parameters<Unit> bodyParameters() {
    const auto stamina = [](Description description, auto member) {
        return parameter(std::move(description), &Unit::stamina, member);
    };
    return {
        parameter(choice("heat.model", "Heat model", {"off", "on", "thesis"},
                         "If on, it judges its stand-off from each danger area, and worse in the heat. "
                         "Thesis has the published charges, which suit only a small map."),
                  &Unit::heat),
        parameter(plain("heat.armour", "Body armour", "It feels a higher WBGT."), &Unit::armoured),
        stamina(number("load_kg", "Load", "kg", 0, 150,
                       "All that it carries and wears. On foot, that slows it, tires it and heats it."),
                &Stamina::load),
        stamina(number("body_kg", "Body weight", "kg", 30, 200, "Without its load."), &Stamina::mass),
        stamina(plain("tiredness.on", "Gets tired",
                      "On foot, effort and heat slow it and make it rest, and it halts on a long march."),
                &Stamina::tires),
        stamina(
            span("tiredness.march", "Halts after", "The time on the march between one halt and the next."),
            &Stamina::march),
        stamina(span("tiredness.halt", "A halt lasts", "With 0 it takes none, and rests only when it must."),
                &Stamina::halt),
        stamina(span("tiredness.day", "Sleeps after",
                     "After this long awake, it sleeps at its first halt in the dark, or four hours later."),
                &Stamina::day),
        stamina(span("tiredness.sleep", "Sleeps for", "With 0 it never sleeps."), &Stamina::sleep),
        stamina(share("tiredness.start", "At the start", "From 0 (fresh) to 1 (spent)."), &Stamina::start),
        stamina(number("tiredness.rate", "How fast it tires", "", 0, 10'000,
                       "Tiredness gained in an hour, for each m/s of effort above the normal speed; and "
                       "lost, below it."),
                &Stamina::rate),
        stamina(number("tiredness.normal_speed", "Normal speed", "m/s", 0.01, 100,
                       "The speed, unloaded on a level road, that it can keep up without tiring. The usual "
                       "one takes 350 W."),
                &Stamina::normalSpeed),
        stamina(number("tiredness.hard_speed", "Hard speed", "m/s", 0, 100,
                       "Above this, it also tires by the square of the excess."),
                &Stamina::hardSpeed),
        stamina(share("tiredness.rest_at", "Rests at", "The tiredness at which it wants to rest."),
                &Stamina::restAt),
        stamina(share("tiredness.resume_at", "Goes on at", "The tiredness at which it is rested."),
                &Stamina::resumeAt),
        stamina(number("tiredness.slowest", "Pace when spent", "", 0.05, 1,
                       "Its top speed falls evenly with tiredness, from a run to this share of a walk."),
                &Stamina::slowest),
    };
}

} // namespace defilade
