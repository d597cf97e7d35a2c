// History's tab of benchmarks: those of one target with their latest steps, and the chosen one in
// full.
#pragma once

#include "history/trend_details.h"
#include "models/task.h"
#include "widgets/empty_view.h"

#include <QComboBox>
#include <QLineEdit>

#include <memory>

namespace shakedown {

class TrendsTab : public QWidget {
    Q_OBJECT

public:
    explicit TrendsTab(QString project);

    void reload();

signals:
    void runChosen(const QString& id);
    void firstRunWanted();
    void failed(const Diagnosis& why);

private:
    struct Loaded;

    /// Takes the latest target, or all branches, in place of one that has no values.
    static std::shared_ptr<const Loaded> load(const QString& project, const QString& target,
                                              const QString& branch);
    void showLoaded(const std::shared_ptr<const Loaded>& loaded);
    void showRow(int position);
    void applyFilter();

    QString m_project;
    std::shared_ptr<const Loaded> m_loaded;
    QString m_chosen; ///< The benchmark's name.
    QComboBox* m_target = new QComboBox;
    QComboBox* m_branch = new QComboBox;
    QLineEdit* m_filter = new QLineEdit;
    TableView* m_table;
    TrendDetails* m_details = new TrendDetails;
    EmptyView* m_detailsOrHint = new EmptyView(m_details);
    EmptyView* m_content = nullptr;
    Task m_loading;
};

} // namespace shakedown
