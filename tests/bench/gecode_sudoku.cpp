// The peer of the Sudoku benchmark: solves the puzzles on standard input, a line each, with Gecode.
// The arguments choose its propagation (value, bounds or domain) and branching (size or failures).
#include <iostream>
#include <memory>
#include <string>

#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>

class Sudoku : public Gecode::Space {
  public:
    Gecode::IntVarArray cells;

    Sudoku(const std::string &clues, Gecode::IntPropLevel level, bool by_failures) : cells(*this, 81, 1, 9) {
        for (int k = 0; k < 81; k++)
            if (clues[k] >= '1' && clues[k] <= '9')
                rel(*this, cells[k], Gecode::IRT_EQ, clues[k] - '0');
        Gecode::Matrix<Gecode::IntVarArray> grid(cells, 9, 9);
        for (int k = 0; k < 9; k++) {
            distinct(*this, grid.row(k), level);
            distinct(*this, grid.col(k), level);
            distinct(*this, grid.slice(k / 3 * 3, k / 3 * 3 + 3, k % 3 * 3, k % 3 * 3 + 3), level);
        }
        branch(*this, cells, by_failures ? Gecode::INT_VAR_AFC_SIZE_MAX() : Gecode::INT_VAR_SIZE_MIN(), Gecode::INT_VAL_MIN());
    }

    Sudoku(Sudoku &other) : Space(other) {
        cells.update(*this, other.cells);
    }

    Space *copy() override {
        return new Sudoku(*this);
    }
};

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    std::string level = argv[1], branching = argv[2];
    Gecode::Search::Options options;
    options.c_d = 1; // copying is cheaper than recomputing here
    for (std::string line; std::getline(std::cin, line);) {
        if (line.size() < 81 || line[0] == '#')
            continue;
        Sudoku puzzle(line, level == "domain" ? Gecode::IPL_DOM : level == "bounds" ? Gecode::IPL_BND : Gecode::IPL_VAL, branching == "failures");
        std::unique_ptr<Sudoku> solved(Gecode::dfs(&puzzle, options));
        for (int k = 0; solved && k < 81; k++)
            std::cout << solved->cells[k].val();
        std::cout << (solved ? "\n" : "impossible\n");
    }
}
