#include "core/base/parallel.h"
#include "tests/bench/measure.h"
#include "tests/support/folders.h"

int main(int argc, char** argv) {
    defilade::keepFreedMemory();
    using namespace defilade;
    const auto pathIn = [](const char* variable, const Path& usual) {
        const char* given = std::getenv(variable);
        return given != nullptr ? Path(given) : usual;
    };
    bench::addRoutes(pathIn("DEFILADE_MOVINGAI", testing::outsideData("movingai")),
                     pathIn("DEFILADE_WARTHOG", {}));
    bench::addViewsheds();
    bench::addAnswers();
    bench::addRuns(pathIn("DEFILADE_OTHER", {}), pathIn("DEFILADE_EXERCISE", {}));
    return bench::runAll(argc, argv);
}
