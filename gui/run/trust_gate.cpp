#include "run/trust_gate.h"

#include "jobs/fork_trust.h"
#include "jobs/revisions.h"
#include "model/text.h"

#include <QMessageBox>
#include <QPushButton>

#include <algorithm>

namespace shakedown {

void TrustGate::ask(const std::vector<Revision>& revisions, const Then& then) {
    const Then askAgain = [this, revisions, then] {
        ask(revisions, then);
    };
    const auto fork = std::ranges::find_if(revisions, needsTrust);
    if (!m_project.isTrusted()) {
        showQuestion(
            tr("Trust this repository?"),
            tr("Building and testing runs this repository's code with your rights:\n\n"
               "%1\n\nShakedown asks once for each repository.")
                .arg(m_project.source().location),
            [this] { m_project.trust(); }, askAgain);
    } else if (fork != revisions.end()) {
        showQuestion(
            tr("Trust this pull request?"),
            tr("%1 is on no branch of %2, so anyone may have written it. Building and testing "
               "runs its code with your rights. Read its changes first.\n\n%3 %4\n\n"
               "Shakedown asks again whenever the pull request changes.")
                .arg(fork->name, m_project.source().name,
                     fork->merge ? fork->merge->head.left(7) : fork->shortCommit(),
                     clipped(fork->subject, 80)),
            [revision = *fork] { trustFork(revision); }, askAgain);
    } else {
        then();
    }
}

void TrustGate::admit(const RunRequest& request,
                      const std::function<void(const RunRequest&)>& then) {
    if (!mayNamePullRequest(request)) {
        ask({}, std::bind_front(then, request));
        return;
    }
    m_fetching.start(
        [project = m_project, request](const std::stop_token& stop, auto&&) {
            return pinPullRequests(project.mirror(stop), request);
        },
        [this, then](const PinnedRequest& pinned) {
            ask(pinned.pullRequests, std::bind_front(then, pinned.request));
        },
        [this](const Diagnosis& why) { emit failed(why); });
}

void TrustGate::cancel() {
    if (m_fetching.isRunning()) {
        m_fetching.cancel();
        emit declined();
    }
}

void TrustGate::showQuestion(const QString& title, const QString& text, const Then& record,
                             const Then& then) {
    auto* question = new QMessageBox(QMessageBox::Warning, title, {}, QMessageBox::Cancel, m_page);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(text);
    QPushButton* agree = question->addButton(tr("Trust and run"), QMessageBox::AcceptRole);
    agree->setObjectName("trust");
    question->button(QMessageBox::Cancel)->setObjectName("distrust");
    // The question may come up while the user is typing elsewhere.
    question->setDefaultButton(QMessageBox::Cancel);
    connect(question, &QDialog::finished, this, [this, question, agree, record, then] {
        try {
            if (question->clickedButton() == agree) {
                record();
                then();
            } else {
                emit declined();
            }
        } catch (const Error& error) {
            emit failed(error.diagnosis());
        }
    });
    question->open();
}

} // namespace shakedown
