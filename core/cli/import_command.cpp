#include "cli/commands.h"

namespace shakedown::cli {
namespace {} // namespace

Subcommand importCommand() {
    return {"import"};
} // SKELETON

} // namespace shakedown::cli
