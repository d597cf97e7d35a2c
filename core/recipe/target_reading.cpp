#include "recipe/target_reading.h"

#include "model/target.h"
#include "model/text.h"
#include "recipe/fields.h"
#include "recipe/recipe.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

/// A recipe is shared between machines, so it may name any API, usable here or not.
bool namesADevice(const QString& text) {
    static const QRegularExpression form(R"(\A[a-z0-9]+(?::\d+)?\z)");
    return apiIn(text) && text.contains(form);
}

void checkName(const JsonField& target, const QString& name) {
    static const QRegularExpression form(R"(\A[a-z0-9][a-z0-9-]{0,23}\z)");
    const QString apis = allNames<Api>().join(", ");
    const JsonField device = target["device"];
    if (!device.isPresent()) {
        if (!allNames<Api>().contains(name.section(':', 0, 0)) &&
            !builtInTargets().targets.contains(name)) {
            target.fail(tr("is not a kind of target"),
                        tr(R"(Use one of: %1. A target of your own needs a "device".)").arg(apis));
        }
    } else if (apiIn(name) || name == "all") {
        target.fail(tr("cannot choose a device under this name"), tr("Give it a name of its own."));
    } else if (!name.contains(form)) {
        target.fail(tr("is not a name for a target"),
                    tr("Use up to 24 lower-case letters, digits and dashes."));
    } else if (!namesADevice(device.text())) {
        device.fail(tr("is not a device"),
                    tr("Use an id such as cuda:0, or one of: %1.").arg(apis));
    }
}

QList<Sanitizer> sanitizersOf(const JsonField& field) {
    QList<Sanitizer> all;
    for (const JsonField& item : field.items()) {
        all << item.choice<Sanitizer>();
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    if (all.contains(Sanitizer::Address) && all.contains(Sanitizer::Thread)) {
        field.fail(tr("cannot have both address and thread"), tr("Make a target for each."));
    }
    return all;
}

Launcher launcherOf(const JsonField& field) {
    field.allowOnly({"kind", "image", "arguments"});
    const Launcher launcher{field["kind"].choice<LauncherKind>(), field["image"].text(),
                            field["arguments"].texts()};
    if (!field["kind"].isPresent()) {
        field["kind"].fail(tr("is missing"),
                           tr("Use one of: %1.").arg(allNames<LauncherKind>().join(", ")));
    }
    if (launcher.isContainer() && (launcher.image.isEmpty() || launcher.image.startsWith('-'))) {
        field["image"].fail(tr("must name the container's image"), tr("For example, debian:12."));
    }
    if (launcher.kind == LauncherKind::Prefix && launcher.arguments.value(0).isEmpty()) {
        field["arguments"].fail(tr("must name a program"), tr("For example, valgrind."));
    }
    return launcher;
}

JobChoice ciJobOf(const JsonField& field) {
    field.allowOnly({"id", "steps"});
    JobChoice job{field["id"].text()};
    if (job.id.isEmpty()) {
        field["id"].fail(tr("must name a job"), tr("`shakedown-cli ci list` shows their ids."));
    }
    for (const JsonField& step : field["steps"].items()) {
        step.allowOnly({"name", "action", "script"});
        if (step["name"].text().isEmpty()) {
            step["name"].fail(tr("must name a step"));
        }
        job.steps << StepChoice{.name = step["name"].text(),
                                .action = step["action"].choice<StepAction>(),
                                .script = ifPresent(step["script"], &JsonField::text)};
    }
    return job;
}

} // namespace

TargetChoice targetChoiceOf(const JsonField& target, const QString& name) {
    checkName(target, name);
    target.allowOnly({"defines", "env", "exclude", "device", "toolchain", "type", "cpu",
                      "sanitizers", "library_folders", "launcher", "tools", "use", "ci_job"});
    return {ifPresent(target["device"], &JsonField::text),
            ifPresent(target["toolchain"], &JsonField::text),
            ifPresent(target["type"], &JsonField::text),
            ifPresent(target["cpu"], &JsonField::choice<CpuLevel>),
            ifPresent(target["sanitizers"], sanitizersOf),
            ifPresent(target["library_folders"], &JsonField::texts),
            ifPresent(target["launcher"], launcherOf),
            ifPresent(target["ci_job"], ciJobOf)};
}

} // namespace shakedown
