// The property counts the moves, so that a state is only a square. The answer is its complement.
dtmc
const int n;
const int k;
const int row;
const int col;
formula on_board = 0 <= x & x < n & 0 <= y & y < n;

module knight
  x : [-2..n+1] init row;
  y : [-2..n+1] init col;
  [] on_board -> 1/8 : (x'=x-2) & (y'=y-1) + 1/8 : (x'=x-2) & (y'=y+1)
               + 1/8 : (x'=x-1) & (y'=y-2) + 1/8 : (x'=x-1) & (y'=y+2)
               + 1/8 : (x'=x+1) & (y'=y-2) + 1/8 : (x'=x+1) & (y'=y+2)
               + 1/8 : (x'=x+2) & (y'=y-1) + 1/8 : (x'=x+2) & (y'=y+1);
  [] !on_board -> true;
endmodule

label "off" = !on_board;
