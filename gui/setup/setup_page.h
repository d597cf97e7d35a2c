// The Set up page: does this machine have what the project needs, and how does it get the rest?
#pragma once

#include "recipe/recipe.h"
#include "run/trust_gate.h"
#include "setup/setup_cards.h"
#include "widgets/empty_view.h"
#include "widgets/notice.h"

namespace shakedown {

class SetupPage : public QWidget {
    Q_OBJECT

public:
    explicit SetupPage(Project project);

    /// For this revision and target. It checks at once if the project is trusted.
    void showFor(const RunRequest& request);

signals:
    void runWanted(const RunRequest& request);

private:
    struct Checked {
        SetupReport report;
        Recipe shared; ///< The layers of settings under the user's own.
        Recipe own;
        bool failed = false;
    };

    /// `then` follows if the check succeeds.
    void check(const std::function<void()>& then = {});
    void showChecked();
    void addRequirements();
    void addDependency(const DependencyState& state);
    void addPython();
    void addHeading(const QString& title, QPushButton* button);
    QPushButton* shareButton();
    [[nodiscard]] std::vector<RequirementCheck> installableGaps() const;
    void install(const std::vector<RequirementCheck>& gaps, bool thenRun);
    void runUnlessBlocked();
    void openChoice(const QString& dependency, const std::optional<DependencyOffer>& offer);
    void choose(const QString& dependency, const QString& choice);
    void reset(const QString& dependency);
    /// Shows a dialog that `create` makes, and checks again once it is accepted.
    void openForm(const std::function<QDialog*()>& create);
    /// Changes the user's settings and checks again, or says why it cannot.
    void change(const std::function<void(Recipe& own)>& edit);
    [[nodiscard]] TargetSettings& ofTarget(Recipe& own) const;
    void attempt(const std::function<void()>& action);

    Project m_project;
    RunRequest m_request;
    Checked m_checked;
    QLabel* m_subject = newLabel({}, "", Tone::Muted);
    QPushButton* m_go = newButton(tr("▶ Run"), "setUpAndRun", "primary");
    Notice* m_notice = new Notice(Tone::Bad);
    QVBoxLayout* m_cards = column({});
    EmptyView* m_content;
    TrustGate m_gate{m_project, this};
    Task m_checking;
};

} // namespace shakedown
