// A button that opens a searchable list of the working copy, branches, tags, commits and pull
// requests.
#pragma once

#include "jobs/project.h"
#include "models/task.h"
#include "widgets/notice.h"
#include "widgets/styled_text.h"
#include "widgets/table_view.h"

#include <QCheckBox>
#include <QLineEdit>

namespace shakedown {

class RevisionPicker : public SpanButton {
    Q_OBJECT

public:
    enum class Role { Head, MergeInto, Base, Good };

    /// The empty ref is the working copy for the head, and no choice for the others.
    explicit RevisionPicker(Role role);

    /// What making no choice is called.
    void setNoChoiceName(const QString& name);
    [[nodiscard]] bool showsPullRequest() const;

    void setRevisions(const std::vector<Revision>& revisions);
    /// From now on, opening it and its Fetch button list the revisions of `project` anew.
    void follow(const Project& project);
    void listRevisionsOf(const Project& project, bool fetch);

    [[nodiscard]] const QString& ref() const { return m_ref; }
    void setRef(const QString& ref);
    [[nodiscard]] bool usesMergeBase() const { return m_mergeBase->isChecked(); }
    void setUsesMergeBase(bool use) { m_mergeBase->setChecked(use); }

    /// Shows what a fetch is doing; empty when none is.
    void showFetching(const QString& status);
    void showProblem(const Diagnosis& problem) { m_problem->say(problem); }

signals:
    void chosen();
    void opened();
    void fetchWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open();
    void search();
    void choose(int position);
    void showChoice();
    [[nodiscard]] Revision choice() const;

    Role m_role;
    QString m_noChoiceName;
    QString m_ref;
    std::vector<Revision> m_revisions;
    std::vector<Revision> m_matches;
    QFrame* m_popup = newFrame("popup");
    QLineEdit* m_search = new QLineEdit;
    TableView* m_table;
    QCheckBox* m_mergeBase = new QCheckBox(tr("Use the merge base"));
    QPushButton* m_fetch = newButton(tr("Fetch"), "fetch");
    QLabel* m_status = newLabel({}, "", Tone::Muted);
    Notice* m_problem = new Notice(Tone::Bad);
    Task m_listing;
};

} // namespace shakedown
