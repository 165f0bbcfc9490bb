// The manual is true: its commands run, its links lead somewhere, and its generated parts are up to date.
#include "core/base/text.h"
#include "tests/support/folders.h"

#include <QRegularExpression>

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

std::vector<std::string> pagesOfTheManual() {
    std::vector<std::string> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(projectFile("docs"))) {
        if (entry.path().extension() == ".md") {
            pages.push_back("docs" / entry.path().filename());
        }
    }
    return pages;
}

QStringList matchesOf(const QString& pattern, const std::string& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption)
             .globalMatch(QString::fromStdString(text))) {
        found << match.captured(1);
    }
    return found;
}

// Each page begins with only the samples. A study is cut down to two trials.
TEST(Manual, ItsCommandsRun) {
    qsizetype count = 0;
    for (const std::string& page : pagesOfTheManual()) {
        QStringList commands =
            matchesOf("^    (?:build/bin/)?(defilade-cli .*?)(?: +# .*)?$", readFile(projectFile(page)));
        commands.replaceInStrings(QRegularExpression("^defilade-cli study"), "defilade-cli study --trials 2");
        count += commands.size();
        const ScratchFolder folder;
        const std::string script =
            R"(PATH=$0:$PATH; cd "$1"; defilade-cli samples -o maps; )" + commands.join('\n').toStdString();
        const CommandResult result =
            runCommand({"bash", "-exc", script, Path(DEFILADE_CLI).parent_path(), folder / ""});
        EXPECT_EQ(result.status, 0) << page << '\n' << result.err;
    }
    EXPECT_GT(count, 30);
}

TEST(Manual, ItsLinksLeadToFilesAndHeadings) {
    for (const std::string& page : pagesOfTheManual()) {
        for (const QString& link : matchesOf(R"(\]\((?!https:)([^) ]*)\))", readFile(projectFile(page)))) {
            const Path target = link.startsWith('#')
                                    ? projectFile(page)
                                    : projectFile(page).parent_path() / link.section('#', 0, 0).toStdString();
            ASSERT_TRUE(std::filesystem::exists(target)) << page << " links to " << target;
            if (link.contains('#')) {
                QStringList anchors = matchesOf("^#+ (.*)$", lowered(readFile(target)));
                anchors.replaceInStrings(QRegularExpression("[^\\w -]"), "").replaceInStrings(" ", "-");
                EXPECT_TRUE(anchors.contains(link.section('#', 1)))
                    << page << " links to " << link.toStdString();
            }
        }
    }
}

TEST(Manual, ListsEveryPageAndEveryCommand) {
    const std::string contents = readFile(projectFile("docs/README.md"));
    for (const Path page : pagesOfTheManual()) {
        EXPECT_TRUE(page.filename() == "README.md" ||
                    contents.find('(' + page.filename().string() + ')') != std::string::npos)
            << page;
    }
    const QStringList commands =
        matchesOf("^\\.SS (.*)$", runCommand({DEFILADE_CLI, "reference", "man"}).out);
    EXPECT_GT(commands.size(), 20);
    for (const QString& command : commands) {
        EXPECT_THAT(readFile(projectFile("docs/command-line.md")),
                    ::testing::HasSubstr('`' + command.toStdString()));
    }
}

TEST(Manual, ItsSchemasAreCurrentAndAgreeWithTheReader) {
    const auto accepts = [](const std::string& kind, const std::vector<Path>& files) {
        std::vector<std::string> words{DEFILADE_PYTHON, "-m", "jsonschema",
                                       projectFile("docs/schemas/" + kind + ".json")};
        std::ranges::for_each(files,
                              [&](const Path& file) { words.insert(words.end(), {"--instance", file}); });
        return runCommand(words);
    };
    for (const std::string kind : {"scenario", "study"}) {
        EXPECT_TRUE(readFile(projectFile("docs/schemas/" + kind + ".json")) ==
                    runCommand({DEFILADE_CLI, "reference", kind + "-schema"}).out)
            << "Run: ./dev reference";
        std::vector<Path> files;
        for (const char* top : {"maps", "tests/stored"}) {
            for (const auto& entry : std::filesystem::recursive_directory_iterator(projectFile(top))) {
                if (entry.path().string().ends_with(kind + ".json")) {
                    files.push_back(entry.path());
                }
            }
        }
        ASSERT_GT(files.size(), 4);
        const CommandResult result = accepts(kind, files);
        EXPECT_EQ(result.status, 0) << result.err;
    }
    const ScratchFolder folder;
    std::filesystem::copy(projectFile("maps/culvert/elevation.tif"), folder / "a.tif");
    for (const auto& [rest, sound] : {std::pair{R"("position": [5, 5], "sensor": {"range": 9})", true},
                                      {R"("position": [5, 5], "sensor": {"range": -9})", false},
                                      {R"("position": [5, 5], "sensor": {"rang": 9})", false},
                                      {R"("position": [5, 5], "side": "green")", false},
                                      {R"("position": [5])", false},
                                      {R"("side": "red")", false}}) {
        writeFile(
            folder / "s.json",
            std::string(
                R"({"format": "defilade-scenario", "version": 1, "terrain": {"elevation": "a.tif"}, "units": [{"id": "a", )") +
                rest + "}]}");
        EXPECT_EQ(accepts("scenario", {folder / "s.json"}).status == 0, sound) << rest;
        EXPECT_EQ(runCommand({DEFILADE_CLI, "check", folder / "s.json"}).status == 0, sound) << rest;
    }
}

} // namespace
} // namespace defilade::testing
