// The Test Anything Protocol, printed as it is.
#include "ci/consoles/reported_cases.h"
#include "formats/tap_console.h"

namespace shakedown::consoles {
namespace {

bool opensTap(const QString& text) {
    static const QRegularExpression opening(R"(^(?:TAP version \d+|1\.\.[1-9]\d* *(?:#.*)?)$)");
    return (leads(text, u"TAP ") || leads(text, u"1..")) && text.contains(opening);
}

class TapReading : public ReportedCases {
public:
    explicit TapReading(Surroundings given)
        : ReportedCases(std::move(given), Framework::Tap),
          m_reader(std::make_unique<TapConsole>(sink(), "TAP", false)) {}

    Claim read(const LogLine& line) override {
        const QString& text = line.text;
        const bool explains = text.startsWith('#') || text.startsWith(' ');
        const bool plan = leads(text, u"1..");
        const bool another = m_reader->state() != ReportState::Absent &&
                             (leads(text, u"TAP version ") || (plan && m_planned));
        if ((isBetweenTests() && !explains) || another || isOverlong()) {
            return Claim::After;
        }
        m_planned = m_planned || plan;
        if (!explains && !plan && !leads(text, u"ok") && !leads(text, u"not ok") &&
            !leads(text, u"Bail out!")) {
            return leads(text, u"TAP version ") ? Claim::Own : Claim::Other;
        }
        const bool reported = feed(*m_reader, line);
        m_complete = m_planned && m_reader->state() == ReportState::Complete;
        if (leads(text, u"Bail out!")) {
            add({.id = {.name = "Bail out!"},
                 .reason = Reason::Incomplete,
                 .failure = {.message = text},
                 .output = spanOf(line)});
            return Claim::Last;
        }
        return reported || plan || m_complete ? Claim::Own : Claim::Other;
    }

    [[nodiscard]] bool isBetweenTests() const override { return m_complete; }

private:
    bool end() override {
        m_reader->finish();
        return m_complete;
    }

    std::unique_ptr<CaseReader> m_reader;
    bool m_planned = false;
    bool m_complete = false;
};

} // namespace

Runner tapRunner() {
    return {opensTap,
            [](const QString& text, const RecentLines&) {
                static const QRegularExpression point(R"(^(?:ok 1|ok \d+ -|not ok \d+)(?: |$))");
                return (leads(text, u"ok ") || leads(text, u"not ok ")) && text.contains(point);
            },
            readingOf<TapReading>};
}

} // namespace shakedown::consoles
