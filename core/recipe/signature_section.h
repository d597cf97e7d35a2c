// The recipe's known failures, and Shakedown's own, which have the same format.
#pragma once

#include "formats/json.h"
#include "model/signature.h"

namespace shakedown {

class JsonField;

std::vector<Signature> signaturesOf(const JsonField& list);
Json jsonOf(const Signature& signature);

} // namespace shakedown
