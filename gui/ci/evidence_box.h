// Takes a log, result file, zip or link in, and says what it shows.
#pragma once

#include "model/run.h"
#include "models/task.h"
#include "widgets/notice.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTemporaryDir>

class QMimeData;

namespace shakedown {

class EvidenceBox : public QWidget {
    Q_OBJECT

public:
    explicit EvidenceBox(QString project);

    /// Files, a link, or the text of a log.
    void take(const QMimeData& given);
    void import(const QStringList& sources);
    /// One that was imported earlier, or none if it is empty.
    void showStored(const QString& id);

    /// Null if there is none.
    [[nodiscard]] const Run* evidence() const;
    [[nodiscard]] bool isBusy() const { return m_importing.isRunning(); }

signals:
    /// Whatever was planned for the earlier evidence no longer holds.
    void importStarted();
    void changed();
    void runChosen(const QString& id);

private:
    using Load = std::function<std::vector<Run>(const std::stop_token&, const ProgressSink&)>;

    void connectButtons(QPushButton* browse, QPushButton* paste);
    void load(const Load& work);
    void showRuns(std::vector<Run> runs);
    void showChosen();
    void chooseFiles();

    QString m_project;
    QStringList m_sources;
    std::vector<Run> m_runs;
    QFrame* m_box = newFrame("box");
    QLabel* m_sentence = newParagraph({}, "strong");
    QLabel* m_detail = newParagraph({}, "", Tone::Muted);
    QLineEdit* m_link = new QLineEdit;
    QComboBox* m_jobs = new QComboBox;
    QWidget* m_input;
    QPushButton* m_open = newButton(tr("Show its results"), "showCiResults");
    QPushButton* m_clear = newButton(tr("Use another"), "clearEvidence");
    QPushButton* m_cancel = newButton(tr("Cancel"), "cancelImport");
    QPushButton* m_token = newButton(tr("Add a token…"), "addGitHubToken");
    Notice* m_problem = new Notice(Tone::Bad);
    QTemporaryDir m_pasted;
    Task m_importing;
};

} // namespace shakedown
