dtmc
const int goal;
formula running = a < goal & b < goal & c < goal;

module race
  a : [0..goal+1];
  b : [0..goal+1];
  c : [0..goal+1];
  [] running -> 1/6 : (a'=a+1) + 1/6 : (a'=a+2) + 1/6 : (b'=b+1) + 1/6 : (b'=b+2) + 1/6 : (c'=c+1) + 1/6 : (c'=c+2);
  [] !running -> true;
endmodule

label "clear_win" = !running & a > b + 1 & a > c + 1;
