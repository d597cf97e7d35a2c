// A button that opens a searchable list of the working copy, branches, tags and commits.
#pragma once

#include "widgets/notice.h"
#include "widgets/styled_text.h"
#include "widgets/table_view.h"

#include <QCheckBox>
#include <QLineEdit>

namespace shakedown {

class RevisionPicker : public SpanButton {
    Q_OBJECT

public:
    /// A base has "No comparison" where the head has the working copy. Either is the empty ref.
    explicit RevisionPicker(Side side);

    void setRevisions(const std::vector<Revision>& revisions);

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

    Side m_side;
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
};

} // namespace shakedown
