// The Explain page: what does this log show, or why does this program not start?
#pragma once

#include "jobs/project.h"
#include "model/explanation.h"
#include "models/task.h"
#include "widgets/empty_view.h"
#include "widgets/log_view.h"
#include "widgets/notice.h"
#include "widgets/toned_text.h"

#include <QLineEdit>
#include <QTemporaryDir>

namespace shakedown {

class ExplainPage : public QWidget {
    Q_OBJECT

public:
    /// The project's recipe may have signatures of its own.
    explicit ExplainPage(Project project);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void chooseFile();
    void explainPasted();
    void explain(const QString& path);
    void showExplanation(const Explanation& explanation);
    /// Hides the log if `path` is empty.
    void showLogEnd(const QString& path);

    Project m_project;
    QLineEdit* m_file = new QLineEdit;
    QLineEdit* m_variables = new QLineEdit;
    Notice* m_problem = new Notice(Tone::Bad);
    QLabel* m_sentence = newParagraph({}, "title");
    QLabel* m_next = newParagraph({}, "", Tone::Muted);
    LogView* m_log = new LogView;
    QVBoxLayout* m_causes = column({});
    EmptyView* m_content;
    QTemporaryDir m_pasted;
    Task m_explaining;
};

} // namespace shakedown
