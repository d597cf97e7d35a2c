#include "ci/output_reader.h"

#include "ci/consoles/build_errors.h"
#include "ci/consoles/console.h"
#include "ci/consoles/printed_facts.h"

namespace shakedown {

struct OutputReader::State {
    explicit State(OutputSinks given)
        : sinks(std::move(given)),
          console(
              consoles::Console::Of::Step, [this](SeenTest&& test) { deliver(std::move(test)); },
              [this](const ShuffleSeed& seed) { note(seed); }) {}

    void read(const LogLine& line) {
        const bool ofTests = console.read(line);
        if (!ofTests) {
            errors.read(line);
        }
        if (!ofTests || consoles::leads(line.text, u"platform ")) { // pytest names its Python.
            facts.read(line.text);
        }
    }

    void deliver(SeenTest&& test) {
        // Under --gtest_brief a failure, which MSVC words as an error, precedes the first marker.
        if (test.framework == Framework::GoogleTest && test.failed() &&
            test.result.id.entry.isEmpty()) {
            errors.forget(test.result.output);
        }
        if (sinks.test) {
            sinks.test(std::move(test));
        }
    }

    void note(const ShuffleSeed& seed) {
        constexpr qsizetype most = 200;
        if (seeds.size() < most && !seeds.contains(seed)) {
            seeds << seed;
        }
    }

    OutputSinks sinks;
    consoles::BuildErrors errors;
    consoles::PrintedFacts facts;
    QList<ShuffleSeed> seeds;
    consoles::Console console;
};

OutputReader::OutputReader(OutputSinks sinks)
    : m_state(std::make_unique<State>(std::move(sinks))) {}

OutputReader::~OutputReader() = default;

void OutputReader::read(const LogLine& line) {
    constexpr qsizetype longest = 4000;
    if (line.text.size() <= longest && !line.text.contains('\r')) {
        m_state->read(line);
        return;
    }
    // What a terminal would have written over is a line too.
    QStringView text = line.text;
    while (text.endsWith('\r')) {
        text.chop(1);
    }
    for (const QStringView part : text.split('\r')) {
        m_state->read({part.left(longest).toString(), line.begin, line.end});
    }
}

void OutputReader::finish() {
    m_state->console.finish();
    for (SeenMessage& error : m_state->errors.take()) {
        if (m_state->sinks.message) {
            m_state->sinks.message(std::move(error));
        }
    }
}

bool OutputReader::isInTest() const {
    return m_state->console.isInTest();
}

Variables OutputReader::facts() const {
    return m_state->facts.facts();
}

QList<ShuffleSeed> OutputReader::seeds() const {
    return m_state->seeds;
}

bool OutputReader::cutShort() const {
    return m_state->console.cutShort();
}

} // namespace shakedown
