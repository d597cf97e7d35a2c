#include "request.h"

#include <cstdlib>
#include <iostream>

namespace shakedown {
namespace {

std::string readField() {
    std::string field;
    std::getline(std::cin, field, '\0');
    return field;
}

std::vector<std::string> readList() {
    std::vector<std::string> list(std::strtoul(readField().c_str(), nullptr, 10));
    for (std::string& item : list) {
        item = readField();
    }
    return list;
}

} // namespace

std::optional<Request> readRequest() {
    Request request{readField(),
                    readField(),
                    readField(),
                    readField() == "all",
                    readField() == "same",
                    std::strtoll(readField().c_str(), nullptr, 10),
                    readList(),
                    readList()};
    if (!std::cin || request.arguments.empty()) {
        std::cerr << "shakedown-supervisor is started by Shakedown and takes no arguments.\n";
        return std::nullopt;
    }
    return request;
}

} // namespace shakedown
