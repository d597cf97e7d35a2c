#include "hardware/probe.h"

#include "model/text.h"

namespace shakedown {

QString ProbeAnswer::failure() const {
    return tr("The driver did not answer: %1").arg(probe.evidence().join("; "));
}

Command probeCommand(const Variables& environment) {
    return {.program = companionProgram("shakedown-probe"), .environment = environment};
}

ProbeAnswer askProbe(const Command& command, double timeout, const std::stop_token& stop) {
    ProbeAnswer answer{Json(Json::value_t::discarded), capture(command, stop, timeout)};
    // A driver or a launcher may print before the answer, and after it.
    for (QByteArrayList lines = answer.probe.output.split('\n');
         !lines.isEmpty() && !answer.json.is_structured();) {
        answer.json = parseJson(lines.takeLast());
    }
    return answer;
}

} // namespace shakedown
