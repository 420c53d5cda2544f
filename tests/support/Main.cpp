#include "Test.h"

#include <cstdio>
#include <map>
#include <string>

namespace {

std::map<std::string, cloister::test::MakeTest> &testsByName()
{
    static std::map<std::string, cloister::test::MakeTest> tests;
    return tests;
}

} // namespace

bool cloister::test::addTest(const char *name, MakeTest make)
{
    return testsByName().emplace(name, make).second;
}

// Runs the class that the first argument names, with an empty home folder and no display. The rest go to Qt Test.
int main(int argc, char **argv)
{
    const auto found = testsByName().find(argc > 1 ? argv[1] : "");
    if (found == testsByName().end()) {
        std::fprintf(stderr, "Usage: %s CLASS [FUNCTION...]\nThe classes are:\n", argv[0]);
        for (const auto &[name, make] : testsByName())
            std::fprintf(stderr, "  %s\n", name.c_str());
        return 2;
    }
    argv[1] = argv[0];
    ++argv;
    --argc;

    const QTemporaryDir home;
    cloister::test::isolate(home.path());
    const QApplication application(argc, argv);
    return QTest::qExec(found->second().get(), argc, argv);
}
