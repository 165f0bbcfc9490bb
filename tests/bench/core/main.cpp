#include "tests/bench/measure.h"
#include "tests/support/folders.h"

int main(int argc, char** argv) {
    using namespace defilade;
    const auto pathIn = [](const char* variable, const Path& usual) {
        const char* given = std::getenv(variable);
        return given != nullptr ? Path(given) : usual;
    };
    bench::addRoutes(pathIn("DEFILADE_MOVINGAI", testing::outsideData("movingai")),
                     pathIn("DEFILADE_WARTHOG", {}));
    bench::addViewsheds();
    bench::addRuns();
    return bench::runAll(argc, argv);
}
