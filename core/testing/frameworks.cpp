#include "testing/frameworks.h"

#include "testing/frameworks/adapter.h"

#include <algorithm>

namespace shakedown {

const Adapter* adapterOf(Framework framework) {
    const auto found =
        std::ranges::find(adapters(), framework, &std::pair<Framework, const Adapter*>::first);
    return found == adapters().end() ? nullptr : found->second;
}

const Adapter* adapterOpening(const Entry& entry) {
    const Adapter* adapter = adapterOf(entry.framework);
    const EntryRules& rules = entry.rules;
    const bool opens = adapter != nullptr && (!rules.willFail || adapter->traits.reportDecides) &&
                       rules.passPatterns.isEmpty() &&
                       !(adapter->traits.changesOutput &&
                         (rules.isJudgedByOutput() || !rules.timeoutPatterns.isEmpty())) &&
                       adapter->canRead(entry.command);
    return opens ? adapter : nullptr;
}

CaseListing listCases(const Entry& entry, const QString& scratch, const std::stop_token& stop) {
    constexpr double patience = 300;
    const Adapter* adapter = adapterOpening(entry);
    if (adapter == nullptr) {
        return {};
    }
    // Discovery declares one entry for each case: asking each would start thousands.
    if (const auto one = adapter->oneCase(entry.command.arguments)) {
        return {{one->name}};
    }
    const std::optional<Command> command = adapter->listing(entry.command, scratch);
    if (!command) {
        return {};
    }
    const Captured answer = capture(*command, stop, patience);
    if (std::optional<QStringList> cases = adapter->listed(entry.command, answer)) {
        cases->removeDuplicates();
        return {*cases};
    }
    return {.failure = describe(answer.end),
            .output = ("$ " + shellLine(*command) + '\n').toUtf8() + answer.output +
                      answer.errors.toUtf8()};
}

bool runsOnlyWhole(Framework framework) {
    const Adapter* adapter = adapterOf(framework);
    return adapter != nullptr && !adapter->traits.choosesCases;
}

bool runsOneCase(Framework framework, const Command& command) {
    const Adapter* adapter = adapterOf(framework);
    return adapter != nullptr && adapter->oneCase(command.arguments);
}

QString excludableName(Framework framework, const TestId& test) {
    const Adapter* adapter = adapterOf(framework);
    const bool isCase =
        adapter != nullptr && adapter->traits.choosesCases && test.name != test.entry;
    return isCase ? adapter->listedAs(test.name) : test.entry;
}

std::optional<Command> commandForCase(Framework framework, const Command& command,
                                      const QString& name, const QString& scratch) {
    const Adapter* adapter = adapterOf(framework);
    if (adapter == nullptr || !adapter->traits.choosesCases) {
        return std::nullopt;
    }
    return adapter->only(command, {name}, scratch);
}

Command commandForTest(Framework framework, const Command& command, const TestId& test,
                       const QString& scratch) {
    if (test.name == test.entry || runsOneCase(framework, command)) {
        return command;
    }
    return commandForCase(framework, command, test.name, scratch).value_or(command);
}

Command shuffledCommand(const Entry& entry, int seed) {
    const Adapter* adapter = adapterOpening(entry);
    return adapter == nullptr ? entry.command : adapter->shuffled(entry.command, seed);
}

bool anyFrameworkSaysNothingPassed(const QString& output) {
    return std::ranges::any_of(adapters(), [&output](const auto& known) {
        return known.second->saysNothingPassed(output);
    });
}

} // namespace shakedown
