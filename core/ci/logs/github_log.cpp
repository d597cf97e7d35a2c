// GitHub Actions: a raw job log, that of `gh run view --log`, or text copied from the web page,
// which has no ##[markers].
#include "ci/consoles/line_tests.h"
#include "ci/logs/dialect.h"
#include "ci/logs/github_checkouts.h"

#include <QRegularExpression>

namespace shakedown::cilog {
namespace {

using consoles::leads;

constexpr QStringView groupMark = u"##[group]";
constexpr QStringView endMark = u"##[endgroup]";
constexpr QStringView jobNameMark = u"Complete job name: ";

bool namesAction(const QString& title) {
    static const QRegularExpression action(R"(^(?:[\w.-]+/[\w./-]+@\S+|/?\./\S*|docker://\S+)$)");
    return title.contains(action);
}

class GitHubDialect : public Dialect {
public:
    [[nodiscard]] CiProvider provider() const override { return CiProvider::GitHub; }

    bool recognises(const PlainLine& line) override {
        const QStringView text = line.text;
        if (!m_title.isEmpty() && (text.trimmed() == m_title || text.trimmed() == u"with:" ||
                                   leads(text, u"Syncing repository: "))) {
            return true;
        }
        m_title.clear();
        if (leads(text, u"Run ")) {
            noteTitle(text);
        }
        return !line.job.isEmpty() || leads(text, u"Current runner version: ") ||
               leads(text, u"##[group]Run ") || leads(text, jobNameMark) ||
               leads(text, u"Job defined at: ") || leads(text, u"[command]") ||
               leads(text, u"##[error]Process completed with ") ||
               leads(text, u"Error: Process completed with ");
    }

    void read(const PlainLine& line, JobLog& job) override {
        if (line.step != m_column && !line.job.isEmpty()) {
            endHeader(job);
            m_column = line.step.toString();
            job.beginStep({.name = columnName(), .isAftermath = leads(m_column, u"Post ")});
        }
        m_marked = m_marked || leads(line.text, u"##[");
        if (!(m_inHeader && readHeader(line.text, job)) &&
            !(!m_title.isEmpty() && confirmTitle(line.text, job))) {
            readBody(line.text, job);
        }
    }

    void finish(JobLog& job) override {
        endHeader(job);
        m_checkouts.describe(job.report());
    }

private:
    /// gh says this where it could not match the log to the steps.
    [[nodiscard]] QString columnName() const {
        return m_column == u"UNKNOWN STEP" ? QString() : m_column;
    }

    void noteTitle(QStringView text) {
        if (!leads(text, u"Run with -? ")) { // Catch2's banner.
            m_lastTitle = m_title = text.sliced(4).trimmed().toString();
        }
    }

    /// A script can open a group called "Run tests" too, but a step goes on to repeat itself.
    bool confirmTitle(QStringView text, JobLog& job) {
        const QStringView words = text.trimmed();
        if (words.isEmpty()) {
            return true;
        }
        const QString title = std::exchange(m_title, {});
        const bool script = words == title;
        if (!script && !(namesAction(title) && (!m_marked || words == u"with:" ||
                                                words == u"env:" || words == endMark))) {
            return false;
        }
        job.beginStep(
            {.name = columnName().isEmpty() ? "Run " + title : m_column, .isAction = !script});
        m_checkouts.beginStep(false);
        m_lastTitle.clear();
        m_inHeader = true;
        m_pastScript = !script;
        m_margin = m_marked ? 0 : text.indexOf(words);
        return readHeader(text, job);
    }

    bool readHeader(QStringView text, JobLog& job) {
        constexpr qsizetype mostLines = 2000;
        const QStringView own = text.left(m_margin).trimmed().isEmpty() ? text.mid(m_margin) : text;
        const bool listed = own == u"with:" || own == u"env:" || leads(own, u"  ");
        const bool over =
            m_marked ? text == endMark || leads(text, u"##[error]") : m_pastScript && !listed;
        if (over || m_header.size() == mostLines) {
            endHeader(job);
            return text == endMark;
        }
        m_pastScript = m_pastScript || (leads(own, u"shell: ") && own.contains(u"{0}"));
        m_header << own.left(5000).toString();
        return true;
    }

    void endHeader(JobLog& job) {
        static const QRegularExpression shell(R"(shell: .*\{0\}.*)");
        static const QRegularExpression variable(R"(^  ([^\s:]+):(?: (.*))?$)");
        if (!std::exchange(m_inHeader, false)) {
            return;
        }
        const QStringList lines = std::exchange(m_header, {});
        qsizetype scriptEnd = 0;
        if (!job.step().isAction) {
            scriptEnd = lines.lastIndexOf(shell);
            scriptEnd = scriptEnd < 0 ? lines.size() : scriptEnd;
            job.step().script = lines.first(scriptEnd);
        }
        bool inEnvironment = false;
        for (const QString& line : lines.sliced(scriptEnd)) {
            const auto match = variable.match(line);
            if (!match.hasMatch()) {
                inEnvironment = inEnvironment || line == u"env:";
            } else if (inEnvironment) {
                job.addVariable(match.captured(1), match.captured(2));
            } else if (match.capturedView(1) == u"ref") {
                m_checkouts.beginStep(true);
            }
        }
    }

    void readBody(QStringView text, JobLog& job) {
        const bool group = leads(text, groupMark);
        if (group || (!m_marked && leads(text, u"Run "))) {
            const QStringView title = text.sliced(group ? groupMark.size() : 0);
            m_inSystem = title == u"Operating System";
            if (leads(title, u"Run ")) {
                noteTitle(title);
            }
            if (group) {
                return;
            }
        }
        if (text == endMark) {
            m_inSystem = false;
        } else if (leads(text, u"##[error]")) {
            readError(text.sliced(9), job);
        } else if (!m_marked && leads(text, u"Error: ") && endsStep(text.sliced(7))) {
            readError(text.sliced(7), job);
        } else if (leads(text, u"##[")) {
            if (leads(text, u"##[command]")) {
                m_checkouts.read(text);
            } else if (!leads(text, u"##[debug]")) {
                job.read(withoutMarker(text));
            }
        } else if (text == u"Post job cleanup.") {
            job.beginStep({.name = columnName(), .isAftermath = true});
            m_checkouts.beginStep(false);
        } else if (text == u"Cleaning up orphan processes") {
            job.endJob();
        } else {
            if (job.step().script.isEmpty() && !job.isInTest()) {
                readSetUp(text, job.report());
                m_checkouts.read(text);
            }
            job.read(text);
        }
    }

    static bool endsStep(QStringView error) {
        static const QRegularExpression ending(
            "^(?:Process completed with exit code|The operation was canceled|"
            "The (?:action|job|step) .*(?:timed out|exceeded the maximum)|"
            "The runner has received a shutdown signal|An error occurred trying to start process)");
        return error.toString().contains(ending);
    }

    /// A script's other errors are annotations, such as a problem matcher makes of its output.
    void readError(QStringView error, JobLog& job) {
        const bool ends = endsStep(error);
        if (!ends) {
            job.read(error);
        }
        if (ends || job.step().isAction || (m_inSetUp && job.step().script.isEmpty())) {
            if (!m_lastTitle.isEmpty() && !m_marked && job.step().script.isEmpty()) {
                job.step() = {.name = "Run " + m_lastTitle}; // Copied with its header folded.
            }
            job.failStep(ends ? error.toString() : QString(), true);
        }
    }

    void readSetUp(QStringView text, CiReport& report) {
        if (m_inSystem) {
            QString& system = report.facts[machine_fact::system];
            system = (system + ' ' + text.toString()).trimmed().left(100);
        } else if (leads(text, u"Current runner version: ")) {
            m_inSetUp = true;
        } else if (leads(text, jobNameMark) && report.job.isEmpty()) {
            report.job = text.sliced(jobNameMark.size()).toString();
            m_inSetUp = false;
        } else if (m_inSetUp && leads(text, u"Image: ")) {
            report.facts["Image"] = text.sliced(7).toString();
        } else if (leads(text, u"Job defined at: ") && report.workflow.isEmpty()) {
            static const QRegularExpression place(R"(: ([^/]+/[^/]+)/(\.github/[^@]+)@)");
            const auto match = place.match(text.toString());
            report.repository = match.captured(1);
            report.workflow = match.captured(2);
        }
    }

    bool m_marked = false;
    QString m_column;
    QString m_title; ///< After "Run ", on a line that may have begun a step.
    QString m_lastTitle;
    bool m_inHeader = false;
    bool m_pastScript = false;
    qsizetype m_margin = 0;
    QStringList m_header;
    bool m_inSetUp = false;
    bool m_inSystem = false;
    GitHubCheckouts m_checkouts;
};

} // namespace

std::unique_ptr<Dialect> gitHubDialect() {
    return std::make_unique<GitHubDialect>();
}

} // namespace shakedown::cilog
