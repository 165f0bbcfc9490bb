// For libFuzzer: any text is refused with a place in it, or else can be run and inspected.
#include "core/mind/rules/inspection.h"
#include "tests/fuzz/require.h"

#include <algorithm>

namespace {

using namespace defilade;

void exercise(rules::RuleBook book) {
    rules::Reasoner reasoner(std::make_shared<rules::RuleBook>(std::move(book)), Random(1));
    try {
        for (std::int64_t cycle = 0; cycle < 6; ++cycle) {
            const rules::Percept::Branches hostile{{"range", 0.5 * static_cast<double>(cycle)},
                                                   {"id", rules::Word("x")}};
            reasoner.perceive({{"time", cycle}, {"hostiles", cycle / 3}, {"hostile", hostile}});
            reasoner.cycle();
        }
        require(memoryOf(reasoner).size() == reasoner.stack().size());
        require(std::ranges::is_sorted(outputOf(reasoner)));
        require(std::ranges::count(proposalsOf(reasoner), true, &rules::Proposal::selected) <=
                std::ssize(goalStackOf(reasoner)));
    } catch (const rules::Runaway& runaway) {
        require(!std::string_view(runaway.what()).empty());
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view text(data, size);
    Loaded<rules::RuleBook> book = rules::parseRules(text);
    require(book.value.has_value() != hasErrors(book.problems));
    for (const Problem& problem : book.problems) {
        const rules::SourcePlace place = rules::placeOf(problem);
        require(place.line >= 1 && place.line <= std::ssize(text) + 1 && place.column >= 1);
    }
    if (book.value) {
        exercise(std::move(*book.value));
    }
    return 0;
}
