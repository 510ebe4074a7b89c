dtmc
const int side;
formula inside = 0 < x & x < side & 0 < y & y < side;

module walk
  x : [0..side] init floor(side/2);
  y : [0..side] init floor(side/2);
  [] inside -> 1/4 : (x'=x+1) + 1/4 : (x'=x-1) + 1/4 : (y'=y+1) + 1/4 : (y'=y-1);
  [] !inside -> true;
endmodule

rewards true : 1; endrewards
label "edge" = !inside;
