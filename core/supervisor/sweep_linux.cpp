#include "sweep.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace shakedown {
namespace {

/// Reaps what has ended, and says whether any child is left.
bool hasChildren() {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    return reaped == 0;
}

std::multimap<pid_t, pid_t> childrenByParent() {
    std::multimap<pid_t, pid_t> children;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        // "pid (name) state parent ...", where the name may hold any character.
        std::stringstream content;
        content << std::ifstream(entry.path() / "stat").rdbuf();
        const std::string stat = content.str();
        const std::size_t nameEnd = stat.rfind(')');
        // A compile-cache server is shared with the user's other builds.
        if (nameEnd == std::string::npos || stat.find("(sccache)") != std::string::npos) {
            continue;
        }
        char state = 0;
        pid_t parent = 0;
        pid_t pid = 0;
        if (content >> pid && std::istringstream(stat.substr(nameEnd + 1)) >> state >> parent) {
            children.emplace(parent, pid);
        }
    }
    return children;
}

std::vector<pid_t> descendants() {
    const auto children = childrenByParent();
    std::vector<pid_t> found{getpid()};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const auto [first, last] = children.equal_range(found[next]);
        for (auto child = first; child != last; ++child) {
            found.push_back(child->second);
        }
    }
    found.erase(found.begin());
    return found;
}

} // namespace

void adoptOrphans() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void endDescendants() {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::set<pid_t> asked;
    while (hasChildren()) {
        const auto waited = std::chrono::steady_clock::now() - start;
        const std::vector<pid_t> left = descendants();
        // A process stuck in a driver ignores even SIGKILL; waiting longer would hang Shakedown.
        if (left.empty() || waited > 10s) {
            return;
        }
        for (const pid_t pid : left) {
            if (waited > 2s) {
                kill(pid, SIGKILL);
            } else if (asked.insert(pid).second) {
                kill(pid, SIGTERM);
            }
        }
        std::this_thread::sleep_for(10ms);
    }
}

} // namespace shakedown
