// Each target feeds any bytes at all to one part of mgo. It fails by crashing.
#pragma once

#include <random>
#include <string>

namespace mgo::fuzz {

void lexer(const std::string& input);
void parser(const std::string& input);
void checker(const std::string& input);  // Every import but unsafe counts as having failed to load.
void traceFile(const std::string& input);

// Replaces, inserts or deletes a few words. Unlike a change of bytes, that often leaves a program that parses.
std::string mutate(std::string text, std::mt19937& random);

}  // namespace mgo::fuzz
