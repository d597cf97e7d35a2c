// A round's verdict and sign-off in a few lines, with the next thing to do and its exports.
#pragma once

#include "checklists/round_state.h"
#include "widgets/file_export.h"
#include "widgets/parts.h"

#include <QProgressBar>

namespace shakedown {

class RoundBanner : public QFrame {
    Q_OBJECT

public:
    explicit RoundBanner(const RoundState& state);

    void focusSignOff() { m_sign->setFocus(); }
    void focusExport() { m_export->setFocus(); }
    [[nodiscard]] bool offersSignOff() const { return !m_sign->isHidden(); }

signals:
    void openCellsWanted();
    void signOffWanted();
    void exported(const QString& path);
    void failed(const Diagnosis& why);

private:
    /// Given the round's id and the file.
    using Writer = std::function<void(const QString&, const QString&, const std::stop_token&)>;

    void addExportMenu();
    void refresh();
    void showSignOff();

    const RoundState& m_state;
    QLabel* m_sentence = newParagraph({}, "title");
    QLabel* m_detail = newParagraph();
    QLabel* m_release = newParagraph({}, "", Tone::Muted);
    QLabel* m_signed = newParagraph({}, "strong");
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_rerun = newButton(tr("Run open cells"), "rerunOpen");
    QPushButton* m_sign = newButton(tr("Sign off…"), "askSignOff");
    QPushButton* m_export = newButton(tr("Export ▾"), "exportRound");
    FileExport m_exporting{m_export};
};

} // namespace shakedown
