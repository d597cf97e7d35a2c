// A source file as it was in the tested commit, with one line marked.
#pragma once

#include "model/run.h"
#include "models/task.h"
#include "widgets/parts.h"

#include <QPlainTextEdit>

namespace shakedown {

class SourceView : public QWidget {
    Q_OBJECT

public:
    /// Hidden until it has a file to show.
    SourceView();

    /// An empty `file` hides the view.
    void showSource(const Run& run, const QString& file, int line);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void markLine();

    QLabel* m_place = newParagraph({}, "strong");
    QPushButton* m_open = newButton(tr("Open in editor"), "openInEditor", "link");
    QPlainTextEdit* m_text = new QPlainTextEdit;
    QString m_editable;
    int m_markedBlock = -1;
    Task m_loading;
};

} // namespace shakedown
