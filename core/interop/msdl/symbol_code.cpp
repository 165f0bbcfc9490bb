#include "core/interop/msdl/symbol_code.h"

#include "core/base/text.h"

namespace defilade {
namespace {

/// What the codes that begin so stand for. The first that fits holds.
struct SymbolRule {
    std::string_view start;
    Symbol symbol = Symbol::Infantry;
    Platform platform = Platform::Foot;
    std::string_view notALandUnit;
};

constexpr SymbolRule leftOut(std::string_view start, std::string_view what) {
    return {.start = start, .notALandUnit = what};
}

/// By the dimension and the function, in lower case.
constexpr std::array letterRules{
    leftOut("a", "aircraft"),
    leftOut("p", "spacecraft"),
    leftOut("s", "ships"),
    leftOut("u", "ships"),
    leftOut("fa", "aircraft"),
    leftOut("fn", "ships"),
    leftOut("gucv", "aircraft"),
    leftOut("gucrvo", "aircraft"),
    leftOut("gi", "installations"),
    leftOut("gexm", "mines"),
    leftOut("gexi", "mines"),
    leftOut("gevt", "trains"),
    SymbolRule{"gucaaaw", Symbol::Armour, Platform::Wheeled},
    SymbolRule{"gucaaa", Symbol::Armour, Platform::Tracked},
    SymbolRule{"gucaao", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"gucaa"},
    SymbolRule{"gucaw", Symbol::Armour, Platform::Wheeled},
    SymbolRule{"guca", Symbol::Armour, Platform::Tracked},
    SymbolRule{"guciz", Symbol::Armour, Platform::Tracked},
    SymbolRule{"gucii", Symbol::Armour, Platform::Tracked},
    SymbolRule{"gucim", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"gucrva", Symbol::Reconnaissance, Platform::Tracked},
    SymbolRule{"gucrvm", Symbol::Reconnaissance, Platform::Wheeled},
    SymbolRule{"gucrrl", Symbol::Reconnaissance, Platform::Wheeled},
    SymbolRule{"gucr", Symbol::Reconnaissance},
    SymbolRule{"geva", Symbol::Armour, Platform::Tracked},
    SymbolRule{"gevm"},
    SymbolRule{"gev", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"gew"},
    SymbolRule{"ges"},
    SymbolRule{"gex"},
    SymbolRule{"gu"},
    SymbolRule{"f"},
};

/// By the symbol set and the entity.
constexpr std::array digitRules{
    leftOut("01", "aircraft"),
    leftOut("02", "aircraft"),
    leftOut("05", "spacecraft"),
    leftOut("06", "spacecraft"),
    leftOut("30", "ships"),
    leftOut("35", "ships"),
    leftOut("36", "mines"),
    leftOut("20", "installations"),
    leftOut("25", "control measures"),
    leftOut("101206", "aircraft"),
    leftOut("101207", "aircraft"),
    leftOut("101208", "aircraft"),
    leftOut("1521", "mines"),
    leftOut("152002", "mines"),
    leftOut("152003", "mines"),
    leftOut("1515", "trains"),
    SymbolRule{"10120401", Symbol::Armour, Platform::Tracked},
    SymbolRule{"10120402", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"10120501", Symbol::Reconnaissance, Platform::Tracked},
    SymbolRule{"101205", Symbol::Armour, Platform::Tracked},
    SymbolRule{"10121102", Symbol::Armour, Platform::Tracked},
    SymbolRule{"10121104", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"10121105", Symbol::Armour, Platform::Tracked},
    SymbolRule{"10121303", Symbol::Reconnaissance, Platform::Wheeled},
    SymbolRule{"101213", Symbol::Reconnaissance},
    SymbolRule{"1512", Symbol::Armour, Platform::Tracked},
    SymbolRule{"1513", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"1514", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"1516", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"1519", Symbol::Motorised, Platform::Wheeled},
    SymbolRule{"1511"},
    SymbolRule{"1518"},
    SymbolRule{"1520"},
    SymbolRule{"1522"},
    SymbolRule{"10"},
    SymbolRule{"11"},
    SymbolRule{"27"},
};

/// What a code says, in either form.
struct SymbolFields {
    std::span<const SymbolRule> rules;
    std::string key;
    std::optional<Side> side;
    std::optional<Platform> mobility;
};

std::optional<Side> sideAmong(char identity, std::string_view blue, std::string_view red,
                              std::string_view neutral) {
    for (const auto& [identities, side] :
         {std::pair{blue, Side::Blue}, {red, Side::Red}, {neutral, Side::Neutral}}) {
        if (identities.find(identity) != std::string_view::npos) {
            return side;
        }
    }
    return std::nullopt;
}

SymbolFields fieldsOfLetters(std::string code) {
    code.resize(15, '-');
    SymbolFields fields{letterRules, code[0] == 's' ? code[2] + code.substr(4, 6) : "",
                        sideAmong(code[1], "fadm", "hsjk", "nl")};
    if (const std::string modifier = code.substr(10, 2);
        modifier == "mo" || modifier == "mp" || modifier == "ms") {
        fields.mobility = Platform::Wheeled;
    } else if (modifier == "mq" || modifier == "mr" || modifier == "mu") {
        fields.mobility = Platform::Tracked;
    }
    return fields;
}

SymbolFields fieldsOfDigits(const std::string& code) {
    const std::string set = code.substr(4, 2);
    SymbolFields fields{digitRules, set + code.substr(10, 6), sideAmong(code[3], "23", "56", "4")};
    const std::string amplifier = code.substr(8, 2);
    if (amplifier == "31" || amplifier == "32" || amplifier == "35" ||
        (set == "10" && code.substr(18, 2) == "51")) {
        fields.mobility = Platform::Wheeled;
    } else if (amplifier == "33" || amplifier == "34" || amplifier == "41") {
        fields.mobility = Platform::Tracked;
    }
    return fields;
}

} // namespace

SymbolMeaning meaningOfSymbol(std::string_view code, bool equipment) {
    const bool digits =
        code.size() >= 20 && code.substr(0, 20).find_first_not_of("0123456789") == std::string_view::npos;
    const SymbolFields fields = digits ? fieldsOfDigits(std::string(code)) : fieldsOfLetters(lowered(code));
    SymbolMeaning meaning{.side = fields.side};
    const auto rule = std::ranges::find_if(
        fields.rules, [&](const SymbolRule& one) { return fields.key.starts_with(one.start); });
    if (rule != fields.rules.end()) {
        meaning = {rule->notALandUnit, fields.side, rule->symbol, rule->platform};
    } else if (equipment) {
        meaning.platform = Platform::Wheeled;
    }
    meaning.platform = fields.mobility.value_or(meaning.platform);
    if (meaning.symbol == Symbol::Infantry && meaning.platform != Platform::Foot) {
        meaning.symbol = Symbol::Motorised;
    }
    return meaning;
}

std::string symbolCodeOf(const Unit& unit) {
    std::array functions{"UCI---", unit.symbol == Symbol::Armour ? "UCAW--" : "UCIM--", "UCA---"};
    if (unit.symbol == Symbol::Reconnaissance) {
        functions = {"UCR---", "UCRVM-", "UCRVA-"};
    }
    if (unit.symbol == Symbol::Transport) {
        functions[1] = "EVU---";
    }
    if (unit.symbol == Symbol::Blank) {
        functions[0] = "U-----";
    }
    return std::string("S-G-") + functions.at(static_cast<std::size_t>(unit.platform)) + "----G";
}

} // namespace defilade
