// The form for one target of a project. It is kept with the user's settings, outside the
// repository.
#pragma once

#include "jobs/project.h"
#include "model/run_request.h"
#include "options/option_list.h"
#include "options/target_form.h"
#include "widgets/notice.h"

#include <QDialog>

namespace shakedown {

struct TargetEdit {
    Project project;
    RunRequest request; ///< Its target is the one to edit or to copy.
    Recipe shared;      ///< The layers under the user's own.
    std::vector<Target> devices;
    bool asNew = false;
};

class TargetDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when closed. Throws if the saved settings cannot be read.
    TargetDialog(TargetEdit edit, QWidget* parent);

    /// The target to show once the form has been accepted.
    [[nodiscard]] const QString& savedName() const { return m_savedName; }

    /// Configures the revision with what the form shows. This runs the repository's code.
    void checkByConfiguring();

    /// Saves the target, or stays open and says what is wrong with it.
    void accept() override;

signals:
    void checkWanted();

private:
    QWidget* tabsFor(const TargetSettings& own);
    /// Both throw an Error if a field is wrong.
    [[nodiscard]] QString name() const;
    [[nodiscard]] Recipe draft() const;
    void remove();
    void attempt(const std::function<void()>& action);

    TargetEdit m_edit;
    QString m_savedName;
    QLineEdit* m_name = nullptr; ///< Only for a new target.
    TargetForm* m_form = nullptr;
    OptionList* m_options = new OptionList;
    FormTable* m_defines = nullptr;
    FormTable* m_variables = nullptr;
    Notice* m_notice = new Notice(Tone::Bad);
    Task m_checking;
};

} // namespace shakedown
