// A source file as it was in the tested commit, with one line marked, or with what the tests ran.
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

    /// With signs in the margin, and `line` in view.
    void showCoverage(const Run& run, const FileCoverage& file, int line);

    /// The line of the cursor, or the one that will have it once the file is read.
    [[nodiscard]] int currentLine() const;
    void goTo(int line);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void load(const Run& run, const QString& file, int line);
    void layOutLines();
    void markLine();

    QLabel* m_place = newParagraph({}, "strong");
    QPushButton* m_open = newButton(tr("Open in editor"), "openInEditor", "link");
    QPlainTextEdit* m_text = new QPlainTextEdit;
    QString m_editable;
    QString m_path;
    QStringList m_lines;
    std::optional<FileCoverage> m_coverage;
    int m_line = 0;
    int m_firstShown = 1;
    Task m_loading;
};

} // namespace shakedown
