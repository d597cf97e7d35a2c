// Has the system's scheduler run a checklist each night, and shows what is scheduled now.
#pragma once

#include "jobs/checklist/nightly.h"
#include "models/task.h"
#include "widgets/notice.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

namespace shakedown {

class NightlyDialog : public QDialog {
    Q_OBJECT

public:
    NightlyDialog(const qa::RoundRequest& request, QWidget* parent);

private:
    using Scheduled = std::optional<qa::ScheduledNightly>;

    QLayout* newForm();
    void perform(const std::function<Scheduled(const std::stop_token&)>& work);
    void present(const Scheduled& scheduled);
    void setBusy(bool busy);
    void schedule();
    void chooseFolder();
    void openDashboard();

    qa::RoundRequest m_request;
    Scheduled m_scheduled;
    QLabel* m_state = newParagraph({}, "strong");
    QLabel* m_facts = newParagraph();
    Notice* m_warning = new Notice(Tone::Warn);
    Notice* m_error = new Notice(Tone::Bad);
    QLineEdit* m_time = new QLineEdit;
    QComboBox* m_place = new QComboBox;
    QCheckBox* m_fetches = new QCheckBox(tr("Fetch from the project's remotes first"));
    QLineEdit* m_folder = new QLineEdit;
    QWidget* m_form = nullptr;
    QPushButton* m_schedule = newButton(tr("Schedule"), "scheduleNightly", "primary");
    QPushButton* m_remove = newButton(tr("Remove"), "removeNightly");
    QPushButton* m_open = newButton(tr("Open dashboard"), "openDashboard");
    Task m_task;
};

} // namespace shakedown
