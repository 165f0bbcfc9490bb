#pragma once

#include <string>
#include <string_view>

namespace defilade {

/// Reads UTF-8, UTF-16 with its byte-order mark, or else Windows-1252. Throws Failure, ending with `cure`, if
/// it is none.
std::string inUtf8(std::string_view bytes, std::string_view cure);

} // namespace defilade
