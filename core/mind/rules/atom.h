#pragma once

#include "core/base/hash.h"

#include <bitset>
#include <map>

namespace defilade::rules {

/// What Soar calls a symbol. Two are equal only if they are of one kind, so 1 is not 1.0. A word is held as
/// its hash, which makes atoms plain numbers; a Lexicon gives the spelling back.
struct Atom {
    enum class Kind : std::uint8_t { None, Identifier, Word, Integer, Real };

    Kind kind = Kind::None;
    std::uint64_t bits = 0;

    auto operator<=>(const Atom&) const = default;

    static constexpr Atom word(std::string_view text) {
        std::uint64_t hash = text.size();
        for (const char letter : text) {
            hash = (hash ^ static_cast<unsigned char>(letter)) * goldenStep;
            hash ^= hash >> 29U;
        }
        return {Kind::Word, hash};
    }
    static Atom integer(std::int64_t value) { return {Kind::Integer, static_cast<std::uint64_t>(value)}; }
    static Atom real(double value) { return {Kind::Real, std::bit_cast<std::uint64_t>(value + 0.0)}; }

    /// The letter is only for show. Identifiers sort by age.
    static Atom identifier(std::uint64_t number, char letter) {
        return {Kind::Identifier, number << 8U | static_cast<unsigned char>(letter)};
    }

    explicit operator bool() const { return kind != Kind::None; }
    bool isIdentifier() const { return kind == Kind::Identifier; }
    bool isNumber() const { return kind == Kind::Integer || kind == Kind::Real; }
    std::int64_t whole() const { return static_cast<std::int64_t>(bits); }
    double number() const {
        return kind == Kind::Integer ? static_cast<double>(whole()) : std::bit_cast<double>(bits);
    }
};

/// A set that may say that it holds an atom which it does not, but never the reverse.
class AtomSieve {
public:
    void add(Atom atom) { bits_.set(atom.bits % bits_.size()); }
    void addAll() { bits_.set(); }
    void add(const AtomSieve& other) { bits_ |= other.bits_; }
    bool empty() const { return bits_.none(); }
    bool meets(const AtomSieve& other) const { return (bits_ & other.bits_).any(); }

private:
    std::bitset<512> bits_;
};

inline constexpr Atom operatorWord = Atom::word("operator");

/// The spellings of words.
class Lexicon {
public:
    Atom add(std::string_view text) {
        const Atom atom = Atom::word(text);
        words_.try_emplace(atom.bits, text);
        return atom;
    }

    /// Null if it is not one of these words.
    const std::string* find(Atom atom) const {
        const auto found = words_.find(atom.bits);
        return atom.kind != Atom::Kind::Word || found == words_.end() ? nullptr : &found->second;
    }

    std::size_t size() const { return words_.size(); }

private:
    std::map<std::uint64_t, std::string> words_;
};

} // namespace defilade::rules
