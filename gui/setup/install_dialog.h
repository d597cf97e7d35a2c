// Shows the exact commands of an install, and runs them once the user agrees.
#pragma once

#include "model/requirement.h"
#include "models/task.h"
#include "widgets/log_view.h"
#include "widgets/notice.h"

#include <QComboBox>
#include <QDialog>

namespace shakedown {

class InstallDialog : public QDialog {
    Q_OBJECT

public:
    /// Each of `gaps` has an install. It is accepted when all have succeeded, and deletes itself.
    InstallDialog(std::vector<RequirementCheck> gaps, QWidget* parent);

    /// Refused while a system's installer runs, which must not be stopped half way.
    void reject() override;

private:
    QLayout* rowFor(const RequirementCheck& gap);
    [[nodiscard]] QList<Install> chosen() const;
    void install();
    void showRunning(bool running);

    std::vector<RequirementCheck> m_gaps;
    QList<QComboBox*> m_ways;
    QLabel* m_status = newLabel({}, "", Tone::Muted);
    LogView* m_log = new LogView;
    Notice* m_problem = new Notice(Tone::Bad);
    QPushButton* m_cancel = newButton(tr("Cancel"), "cancelInstall");
    QPushButton* m_agree = newButton(tr("Run these commands"), "agreeToInstall", "primary");
    Task m_installing;
};

} // namespace shakedown
