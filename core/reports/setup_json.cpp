#include "reports/setup_json.h"

#include "model/event.h"
#include "reports/json_document.h"
#include "reports/setup_report_text.h"

namespace shakedown {
namespace report {

Json requirementJson(const RequirementCheck& check) {
    const auto installJson = [](const Install& install) {
        return Json{{"installer", install.installer},
                    {"commands", listOf(install.commands, [](const Command& command) {
                         return Json(QStringList(command.program) + command.arguments);
                     })}};
    };
    return {{"name", check.name},
            {"status", check.status},
            {"detail", check.detail()},
            {"needed", check.needed},
            {"found", check.found},
            {"place", check.place},
            {"from", check.origin},
            {"blocks", check.blocks},
            {"instructions", check.instructions},
            {"installs", listOf(check.installs, installJson)}};
}

Json dependencyJson(const DependencyUse& use) {
    return {{"name", use.name},
            {"choice", use.choice},
            {"kind", use.kind},
            {"origin", use.origin},
            {"identity", use.identity},
            {"root", use.root},
            {"built_against", use.builtAgainst}};
}

} // namespace report

QByteArray setupJson(const SetupReport& setup) {
    using report::listOf;
    const auto offerJson = [](const DependencyOffer& offer) {
        return Json{{"name", offer.name},
                    {"kind", offer.kind},
                    {"origin", offer.origin},
                    {"ready", offer.ready}};
    };
    const auto stateJson = [&offerJson](const DependencyState& state) {
        return Json{{"name", state.name},
                    {"choice", state.chosen},
                    {"choices", listOf(state.offers, offerJson)}};
    };
    Json json{{"verdict", setup.gaps() == 0 ? Verdict::Passed : Verdict::Failed},
              {"requirements", listOf(setup.requirements, report::requirementJson)},
              {"dependencies", listOf(setup.dependencies, stateJson)}};
    if (!setup.python.isEmpty()) {
        json["python"] = {{"name", setup.python}, {"ready", setup.pythonReady}};
    }
    return report::document(json);
}

QByteArray diskJson(const char* key, const QList<DiskItem>& items) {
    const auto itemJson = [](const DiskItem& item) {
        return Json{{"kind", item.kind}, {"name", item.title},
                    {"path", item.path}, {"bytes", item.bytes},
                    {"used", item.used}, {"kept_because", item.keptBecause}};
    };
    return report::document({{key, report::listOf(items, itemJson)}, {"bytes", bytesOf(items)}});
}

} // namespace shakedown
