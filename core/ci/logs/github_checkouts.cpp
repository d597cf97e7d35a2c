#include "ci/logs/github_checkouts.h"

#include "ci/consoles/line_tests.h"

#include <QRegularExpression>

namespace shakedown::cilog {

using consoles::leads;

void GitHubCheckouts::beginStep(bool choosesRef) {
    m_open = false;
    m_choosesRef = choosesRef;
}

void GitHubCheckouts::read(QStringView text) {
    constexpr std::size_t most = 100;
    constexpr QStringView syncing = u"Syncing repository: ";
    // The second is for a log that begins in the middle of the step.
    const bool begins = leads(text, syncing) ||
                        (m_checkouts.empty() &&
                         (text.contains(u" checkout --progress --force ") ||
                          leads(text, u"HEAD is now at ") || text.contains(u" log -1 --format=")));
    if (begins && m_checkouts.size() < most) {
        m_open = true;
        m_checkouts.push_back({.choosesRef = m_choosesRef});
        if (leads(text, syncing)) {
            m_checkouts.back().report.repository = text.sliced(syncing.size()).toString();
        }
    }
    if (!m_open) {
        return;
    }
    static const QRegularExpression commit("^'?([0-9a-f]{40,64})'?$");
    static const QRegularExpression head(
        "^HEAD is now at ([0-9a-f]{7,})(?: Merge ([0-9a-f]{40,64}) into ([0-9a-f]{40,64})$)?");
    static const QRegularExpression workspace(
        R"(^Working directory is '.*?[/\\](?:_?work|a|__w)[/\\]([^/\\]+)[/\\]\1[/\\'])");
    Checkout& checkout = m_checkouts.back();
    CiReport& report = checkout.report;
    const QString line = text.toString();
    if (std::exchange(m_commitFollows, false)) {
        const auto match = commit.match(line);
        report.commit = match.hasMatch() ? match.captured(1) : report.commit;
        m_open = false;
    } else if (const auto match = head.match(line);
               match.hasMatch() &&
               (report.commit.isEmpty() || report.commit.startsWith(match.captured(1)))) {
        report.commit = report.commit.isEmpty() ? match.captured(1) : report.commit;
        report.mergeHead = match.captured(2);
        report.mergeInto = match.captured(3);
    } else if (const auto place = workspace.match(line); place.hasMatch()) {
        checkout.project = place.captured(1);
    } else {
        readCommand(line, report);
    }
}

void GitHubCheckouts::readCommand(const QString& command, CiReport& report) {
    static const QRegularExpression checkingOut(
        R"(git(?:\.exe)?"? checkout --progress --force )"
        R"((?:-B (\S+)|refs/remotes/pull/(\d+)/(merge|head)|([0-9a-f]{40,64})$)?)");
    static const QRegularExpression asking(R"(git(?:\.exe)?"? log -1 --format='?%H'?$)");
    if (const auto match = checkingOut.match(command); match.hasMatch()) {
        // A runner that is used again has by now told of the commit that it was left at.
        report.commit = match.captured(4);
        report.mergeHead.clear();
        report.mergeInto.clear();
        report.branch = match.captured(1);
        report.pullRequest = match.captured(2).toInt();
        report.event = match.capturedView(3) == u"merge" ? "pull_request" : "";
    } else {
        m_commitFollows = command.contains(asking);
    }
}

void GitHubCheckouts::describe(CiReport& report) const {
    const auto likelihood = [&report](const Checkout& one) {
        const QString& repository = one.report.repository;
        const QString name = repository.section('/', 1);
        if (!one.project.isEmpty() && !name.contains("***") &&
            name.compare(one.project, Qt::CaseInsensitive) != 0) {
            return 0;
        }
        return 1 + (one.choosesRef ? 0 : 1) + (one.report.pullRequest > 0 ? 2 : 0) +
               (repository == report.repository ? 4 : 0);
    };
    const auto own = std::ranges::max_element(m_checkouts, {}, likelihood);
    if (own == m_checkouts.end() || likelihood(*own) == 0) {
        return;
    }
    const CiReport& found = own->report;
    if (!found.repository.isEmpty() && !found.repository.contains("***")) {
        report.repository = found.repository;
    }
    report.event = found.event;
    report.branch = found.branch;
    report.pullRequest = found.pullRequest;
    report.commit = found.commit;
    report.mergeHead = found.mergeHead;
    report.mergeInto = found.mergeInto;
}

} // namespace shakedown::cilog
