// GNU Make. It builds among the sources, which each checkout cleans. `check` and `test` are
// entries.
#include "building/drivers/drivers.h"
#include "model/text.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace shakedown {
namespace {

/// The rules that Make prints, read after the build.
class Rules {
public:
    Rules(QString database, const QString& folder)
        : m_database(std::move(database)), m_folder(folder) {}

    [[nodiscard]] QStringList prerequisitesOf(const QString& target) const {
        return paragraphOf(target)
            .section('\n', 0, 0)
            .section(QRegularExpression("::?"), 1)
            .split(' ', Qt::SkipEmptyParts);
    }

    /// Make also succeeds for a target that is only a folder of that name, that only builds, or
    /// that only links a program called `test`.
    bool runsSomething(const QString& target, QSet<QString>& seen) const {
        static const QRegularExpression touches(R"(\n\t *@?touch \$@)");
        if (target == "all" || seen.contains(target)) {
            return false;
        }
        seen << target;
        const QString rule = paragraphOf(target).remove(touches);
        const bool due = rule.contains("\n#  Phony target") || !m_folder.exists(target);
        const bool links = rule.contains(QRegularExpression(
            R"(-o *(?:\$@|)" + QRegularExpression::escape(target) + R"()(?:\s|$))"));
        return (due && rule.contains(QRegularExpression(R"(\n\t *\S)")) && !links) ||
               std::ranges::any_of(prerequisitesOf(target),
                                   [&](const QString& one) { return runsSomething(one, seen); });
    }

private:
    [[nodiscard]] QString paragraphOf(const QString& target) const {
        const QRegularExpression paragraph(
            QString(R"((?<!# Not a target:)\n(%1::?(?!=)(?: [^=\n]*)?\n(?:.+\n)*))")
                .arg(QRegularExpression::escape(target)));
        return paragraph.match(m_database).captured(1);
    }

    QString m_database;
    QDir m_folder;
};

class Make : public BuildDriver {
public:
    using BuildDriver::BuildDriver;

    Status build(const Transcript& log) override {
        reportVersion("Make", make(), log.stop());
        buildBy(make().withArguments(QStringList{"-j", QString::number(settings().jobs)} +
                                     settings().targets),
                log);
        return Status::Passed;
    }

    [[nodiscard]] std::vector<Entry> tests(const Transcript& log) const override {
        // Asked whether a target that it has no rule for is up to date, it runs no recipe.
        Command print = make().withArguments(
            {"--print-data-base", "--question", "--no-builtin-rules", ".DEFAULT"});
        print.environment.insert("LC_ALL", "C");
        const Rules rules(QString(capture(print, log.stop()).output).remove('\r'),
                          settings().source);
        QStringList names{"check", "test", "tests"};
        names.removeIf([&rules](const QString& name) {
            QSet<QString> seen;
            return !rules.runsSomething(name, seen);
        });
        for (const QString& name : QStringList(names)) {
            for (const QString& included :
                 names.contains(name) ? rules.prerequisitesOf(name) : QStringList()) {
                names.removeOne(included);
            }
        }
        std::vector<Entry> entries;
        for (const QString& name : names) {
            entries.push_back({.name = "make " + name,
                               .command = make().withArguments({name}),
                               .rules = {.serial = true},
                               .framework = Framework::ExitCode});
        }
        if (entries.empty()) {
            log.write(tr("The makefile has no target check, test or tests that runs anything."));
        }
        return entries;
    }

private:
    [[nodiscard]] Command make() const {
        Command command = tool({"make", "gmake", "mingw32-make"});
        for (const auto& [name, value] : settings().defines.asKeyValueRange()) {
            command.arguments << name + "=" + value;
        }
        return command;
    }
};

} // namespace

std::unique_ptr<BuildDriver> makeToolDriver(const BuildSettings& settings,
                                            const EventSink& report) {
    return std::make_unique<Make>(settings, report);
}

} // namespace shakedown
