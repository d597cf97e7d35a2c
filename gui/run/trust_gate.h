// Asks before a stranger's code runs: once for a repository, and for each commit that a pull
// request brings from a fork.
#pragma once

#include "jobs/project.h"
#include "model/run_request.h"
#include "models/task.h"

#include <QWidget>

namespace shakedown {

class TrustGate : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    /// Its questions belong to `page`.
    TrustGate(Project project, QWidget* page) : m_project(std::move(project)), m_page(page) {}

    /// Calls `then` once the repository is trusted, and all of `revisions` that come from forks.
    void ask(const std::vector<Revision>& revisions, const Then& then);

    /// Fetches any pull requests that `request` names, and asks. `then` gets a request that runs
    /// what was agreed to and nothing newer.
    void admit(const RunRequest& request, const std::function<void(const RunRequest&)>& then);

    /// Stops fetching, which counts as declining.
    void cancel();

signals:
    void declined();
    void failed(const Diagnosis& why);

private:
    void showQuestion(const QString& title, const QString& text, const Then& record,
                      const Then& then);

    Project m_project;
    QWidget* m_page;
    Task m_fetching;
};

} // namespace shakedown
